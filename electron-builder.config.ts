// Installers for the system and architecture that this runs on: the native parts cannot be built for another.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import { LICENCES_FILE, thirdPartyLicences } from './packaging/licences.ts';
import { unloadedPackageNames } from './packaging/packages.ts';
import { APP_ID } from './src/shared/app-id.ts';

const { platform, arch } = process;
/** Another Electron, for a computer that cannot download the right one. It may be older than a fuse. */
const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH;
const hasCertificate = Boolean(process.env.CSC_LINK || process.env.CSC_NAME);

const ICON = 'resources/icons/app.png';

/** Sources, other systems' binaries and other editions, inside packages that the app loads. */
const UNUSED_FILES = [
  '**/*.{map,ts,mts,cts,c,cc,cpp}',
  '@ricky0123/vad-web/dist/!(silero_vad_v5.onnx)',
  `better-sqlite3/prebuilds/!(${platform}-${arch}.node)`,
  'better-sqlite3/{deps,src}',
  'docx/dist/*.{js,cjs}',
  'jieba-wasm/pkg/!(nodejs)',
  'jschardet/{dist,build/index.cjs}',
  'node-av/{install,build_mac_local.sh}',
  'node-llama-cpp/llama/!(*.json|grammars)',
  'node-llama-cpp/templates',
  'opencc-js/dist/{esm-lib,*/full.js}',
  'tinyld/playground',
  'tinyld/dist/!(tinyld.light.node.*)',
];

export default {
  appId: APP_ID,
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  directories: { output: 'release', buildResources: 'packaging' },
  extraMetadata: {
    // Wayland's shortcut portal wants a desktop file of this name.
    desktopName: `${APP_ID}.desktop`,
    // Of the whole, with FFmpeg.
    license: 'GPL-3.0-or-later',
  },
  electronDist,
  // The interface's two languages. Chromium's texts in fifty others would add 28 MB.
  electronLanguages: ['en', 'zh'],
  publish: null,
  // Every addon uses Node-API, so one binary serves Node and Electron.
  npmRebuild: false,

  files: [
    'out',
    'resources',
    ...[...unloadedPackageNames(), ...UNUSED_FILES].map((path) => `!**/node_modules/${path}{,/**}`),
    { from: 'build/portable', to: 'build/speech', filter: ['**/*.{node,so,dylib,dll}'] },
  ],
  // Native code cannot read the archive. Packages with a binary are unpacked unasked.
  asarUnpack: ['build/**', 'resources/**', '**/*.onnx'],
  afterPack: ({ packager, appOutDir }) =>
    writeFileSync(join(packager.getResourcesDir(appOutDir), LICENCES_FILE), thirdPartyLicences()),

  electronFuses: {
    // node-llama-cpp tries its binary in a forked Node, except on macOS. There the fuse would also lend any program the app's microphone.
    runAsNode: platform !== 'darwin',
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: electronDist ? undefined : false,
    loadBrowserProcessSpecificV8Snapshot: false,
    // The app sets no cookie, and this would ask for the keychain at every start.
    enableCookieEncryption: false,
    resetAdHocDarwinSignature: true,
  } satisfies Record<keyof NonNullable<Configuration['electronFuses']>, unknown>,

  mac: {
    target: 'dmg',
    category: 'public.app-category.productivity',
    icon: 'packaging/mac/icon.png',
    minimumSystemVersion: '13.0',
    // Apple silicon runs nothing unsigned. An ad-hoc signature has no team, so a hardened app would refuse its own libraries.
    identity: hasCertificate ? undefined : '-',
    hardenedRuntime: hasCertificate,
    entitlements: 'packaging/mac/entitlements.plist',
    entitlementsInherit: 'packaging/mac/entitlements.plist',
    extendInfo: {
      NSMicrophoneUsageDescription:
        'Jiyao records what you say in a meeting, and transcribes it on this computer.',
      NSAudioCaptureUsageDescription:
        'Jiyao records what the others say in a call, and transcribes it on this computer.',
    },
    extraResources: [{ from: 'packaging/mac/InfoPlist.zh_CN.strings', to: 'zh_CN.lproj/InfoPlist.strings' }],
  },

  win: {
    target: 'nsis',
    icon: ICON,
    signExts: ['.dll', '.node'],
    extraFiles: [{ from: 'packaging/windows/jiyao.cmd', to: 'bin/jiyao.cmd' }],
  },

  linux: {
    target: ['AppImage', 'deb'],
    category: 'Office',
    icon: ICON,
    maintainer: 'The Jiyao contributors',
    // `jiyao` is the command.
    executableName: 'jiyao-desktop',
    syncDesktopName: true,
    synopsis: 'Meeting transcripts and notes',
    desktop: {
      entry: {
        'Name[zh_CN]': '纪要',
        'Comment[zh_CN]': '在你自己的电脑上转写会议、写纪要。',
        Keywords: 'meeting;minutes;notes;transcript;record;',
        'Keywords[zh_CN]': 'Jiyao;会议;转写;录音;',
      },
    },
    extraFiles: [{ from: 'packaging/linux/jiyao', to: 'bin/jiyao' }],
  },
  // This AppImage runtime needs no libfuse2, which current distributions lack.
  toolsets: { appimage: '1.0.3' },
  deb: {
    packageCategory: 'sound',
    depends: [
      // What the prebuilt engines were linked against.
      'libc6 (>= 2.34)',
      'libstdc++6 (>= 12)',
      'libgomp1',
      // On Ubuntu 24.04 the old name alone can bring an OSS emulation, with which Electron does not start.
      'libasound2t64 | libasound2',
      'libgbm1',
      'libgtk-3-0',
      'libnotify4',
      'libnss3',
      'libsecret-1-0',
      'xdg-utils',
    ],
    // For system audio, and for a GPU.
    recommends: ['libpulse0', 'libvulkan1'],
    fpm: ['packaging/linux/usr-bin-jiyao=/usr/bin/jiyao'],
  },
} satisfies Configuration;
