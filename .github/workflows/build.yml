name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    container:
      image: node:24-bookworm
      options: --shm-size=2g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  installers:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, because a binary needs the C library that it was built on, or a newer one.
        os: [ubuntu-22.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts

      # The installers have no Vulkan backend for speech if this fails, and are otherwise whole.
      - name: Install the Vulkan SDK
        if: runner.os != 'macOS'
        continue-on-error: true
        env:
          VERSION: 1.4.321.1
        run: |
          site=https://sdk.lunarg.com/sdk/download/$VERSION
          if [ "$RUNNER_OS" = Windows ]; then
            curl -fsSL -o "$RUNNER_TEMP/vulkan.exe" "$site/windows/vulkansdk-windows-X64-$VERSION.exe"
            "$RUNNER_TEMP/vulkan.exe" --accept-licenses --default-answer --confirm-command install
            sdk=C:/VulkanSDK/$VERSION
          else
            curl -fsSL "$site/linux/vulkansdk-linux-x86_64-$VERSION.tar.xz" | tar -xJ -C "$RUNNER_TEMP"
            sdk=$RUNNER_TEMP/$VERSION/x86_64
          fi
          echo "VULKAN_SDK=$sdk" >> "$GITHUB_ENV"
          echo "$sdk/bin" >> "$GITHUB_PATH"

      - name: Package, signed and notarized where the secrets are set
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          WIN_CSC_LINK: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
        run: |
          # electron-builder would take an empty value for a file's name.
          [ -n "$CSC_LINK" ] || unset CSC_LINK CSC_KEY_PASSWORD APPLE_ID APPLE_APP_SPECIFIC_PASSWORD
          [ -n "$WIN_CSC_LINK" ] || unset WIN_CSC_LINK WIN_CSC_KEY_PASSWORD
          npm run package -- --publish never "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          du -h release/Jiyao-* >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb
          if-no-files-found: error
          compression-level: 0

      - name: Run a recording through the package
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npm run test:package -- app.check

      - name: Install the deb, and unpack the AppImage
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -y -q ./release/*.deb
          jiyao doctor
          for image in release/*.AppImage; do "$image" --appimage-extract > /dev/null; done
          squashfs-root/bin/jiyao doctor

      - name: Test the checkout
        if: runner.os != 'Linux' && !cancelled()
        env:
          JIYAO_BUILD_GPU: 'off'
        run: npm test

  # The installers hold GPL code, so its source goes wherever they go: see docs/licences.md.
  sources:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: packaging/gather-sources "$RUNNER_TEMP/sources"
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: ${{ runner.temp }}/sources
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: [check, installers, sources]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
