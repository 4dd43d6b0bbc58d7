export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** The user's own question goes before live notes, and those before an import. */
export type Urgency = 'question' | 'live' | 'import';

export interface GenerateRequest {
  messages: ChatMessage[];
  maxTokens: number;
  urgency: Urgency;
  signal?: AbortSignal | undefined;
  onText?: ((piece: string) => void) | undefined;
  /** Binds the answer to a JSON object with this one text field. A remote server may ignore it. */
  field?: string | undefined;
}

export interface ChooseRequest extends Pick<GenerateRequest, 'messages' | 'urgency' | 'signal'> {
  /** One-word answers that start differently. */
  options: string[];
}

export interface Generated {
  text: string;
  /** False when `maxTokens` cut the answer short. */
  complete: boolean;
}

/** A local llama.cpp model or a remote server. */
export interface LanguageModel {
  readonly name: string;
  /** Language codes, or null for a multilingual model. */
  readonly languages: string[] | null;
  /** Where the text goes, when it leaves this computer. */
  readonly remoteHost: string | null;
  readonly contextTokens: number;
  countTokens(text: string): Promise<number>;
  generate(request: GenerateRequest): Promise<Generated>;
  /** How likely each option is as the answer. Missing, or null, where there are no token probabilities. */
  weigh?(request: ChooseRequest): Promise<number[] | null>;
}
