import { availableParallelism, totalmem } from 'node:os';
import type { ModelKind } from '../../shared/model.ts';

export interface Computer {
  cores: number;
  memoryGb: number;
  gpu: boolean;
}

export interface HubSource {
  repository: string;
  /** Left out, the repository is converted as a checkpoint, or its one usable file is taken. */
  file?: string | undefined;
}

export interface CatalogEntry {
  id: string;
  kind: ModelKind;
  name: string;
  sizeBytes: number;
  downloadBytes: number;
  languages: string[] | null;
  licence: string;
  /** Tried in order: a ready file, then the original checkpoint. */
  sources: HubSource[];
  /** Whether it keeps up with a meeting on that computer. */
  fits(computer: Computer): boolean;
  /** Downloaded only when nothing before it can be had. */
  lastResort?: true;
}

/** The speech engine is built for one kind of GPU: Apple Silicon's. */
export const thisComputer = (): Computer => ({
  cores: availableParallelism(),
  memoryGb: Math.round(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 30),
  gpu: process.platform === 'darwin' && process.arch === 'arm64',
});

const whisper = (size: string, bytes: number, fits: CatalogEntry['fits']): CatalogEntry => ({
  id: `whisper-${size}`,
  kind: 'speech',
  name: `Whisper ${size}`,
  sizeBytes: bytes,
  downloadBytes: bytes,
  languages: null,
  licence: 'MIT',
  sources: [
    { repository: 'ggerganov/whisper.cpp', file: `ggml-${size}-q8_0.bin` },
    { repository: `openai/whisper-${size}` },
  ],
  fits,
});

const qwen = (size: string, bytes: number, fits: CatalogEntry['fits']): CatalogEntry => ({
  id: `qwen3.5-${size.toLowerCase()}`,
  kind: 'notes',
  name: `Qwen3.5 ${size}`,
  sizeBytes: bytes,
  downloadBytes: bytes,
  languages: null,
  licence: 'Apache-2.0',
  sources: [{ repository: `unsloth/Qwen3.5-${size}-GGUF`, file: `Qwen3.5-${size}-Q4_K_M.gguf` }],
  fits,
});

/** Within each kind, best first. */
export const CATALOG: CatalogEntry[] = [
  whisper('large-v3-turbo', 874_188_075, ({ gpu }) => gpu),
  whisper('small', 264_464_607, ({ gpu, cores, memoryGb }) => gpu || (cores >= 8 && memoryGb >= 7)),
  whisper('base', 81_768_585, ({ cores }) => cores >= 2),
  { ...whisper('tiny', 43_537_433, () => true), lastResort: true },
  qwen('4B', 2_740_937_888, ({ gpu, cores, memoryGb }) => memoryGb >= 15 && (gpu || cores >= 12)),
  qwen('2B', 1_280_835_840, ({ memoryGb }) => memoryGb >= 6),
  qwen('0.8B', 532_517_120, ({ memoryGb }) => memoryGb >= 3),
  {
    id: 'smollm2-1.7b',
    kind: 'notes',
    name: 'SmolLM2 1.7B',
    sizeBytes: 1_055_609_536,
    downloadBytes: 1_055_609_536,
    languages: ['en'],
    licence: 'Apache-2.0',
    sources: [
      { repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF', file: 'smollm2-1.7b-instruct-q4_k_m.gguf' },
      { repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct' },
    ],
    fits: ({ memoryGb }) => memoryGb >= 4,
    lastResort: true,
  },
  {
    id: 'smollm2-135m',
    kind: 'notes',
    name: 'SmolLM2 135M (for tests)',
    sizeBytes: 91_726_592,
    downloadBytes: 271_169_733,
    languages: ['en'],
    licence: 'Apache-2.0',
    sources: [{ repository: 'HuggingFaceTB/SmolLM2-135M-Instruct' }],
    fits: () => false,
  },
  {
    id: 'campplus-zh-en',
    kind: 'speakers',
    name: 'CAM++',
    sizeBytes: 28_281_164,
    downloadBytes: 28_281_164,
    // Trained on Chinese and English, but a voice is the same in any language.
    languages: null,
    licence: 'Apache-2.0',
    sources: [
      {
        repository: 'csukuangfj/speaker-embedding-models',
        file: '3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx',
      },
    ],
    fits: () => true,
  },
];

export const catalogEntry = (id: string): CatalogEntry | undefined =>
  CATALOG.find((entry) => entry.id === id);
