import {
  JinjaTemplateChatWrapper,
  LlamaGrammarEvaluationState,
  resolveChatWrapper,
  type ChatHistoryItem,
  type ChatWrapper,
  type Llama,
  type LlamaContextSequence,
  type LlamaGrammar,
  type LlamaModel,
  type Token,
} from 'node-llama-cpp';
import { JiyaoError } from '../../shared/errors.ts';
import { CONTEXT_TOKENS } from './language-api.ts';
import type { ChatMessage, Generated, GenerateRequest } from './language-model.ts';
import { optionOdds } from './language-odds.ts';
import type { CallContext } from './serve.ts';

/** The rest of a JSON object whose one string is already open. Without escapes, a quoted word would end it early. */
const FIELD_GRAMMAR = String.raw`root ::= ([^"\\\x00-\x20] | "\\\"") ([^"\\\x00-\x1F] | "\\" ["\\])* "\"}"`;
/** The planner's, the writer's and the translator's, and two that are used now and then. */
const CACHED_PROMPTS = 5;
/** A call can be cancelled between batches. */
const BATCH_TOKENS = 256;
const LIKELIEST = 20;

const toHistory = ({ role, content }: ChatMessage): ChatHistoryItem =>
  role === 'assistant' ? { type: 'model', response: [content] } : { type: role, text: content };

/** A model in memory, with the prompts that it read last. */
export class LoadedModel {
  readonly #llama: Llama;
  readonly #model: LlamaModel;
  readonly #threads: number;
  readonly #chat: ChatWrapper;
  /** By the prompt's first message; the last used comes last. */
  readonly #sequences = new Map<string, LlamaContextSequence>();
  #grammar: LlamaGrammar | undefined;

  constructor(llama: Llama, model: LlamaModel, threads: number) {
    this.#llama = llama;
    this.#model = model;
    this.#threads = threads;
    const template = model.fileInfo.metadata.tokenizer.chat_template;
    this.#chat = template
      ? new JinjaTemplateChatWrapper({ template, reasoning: false, tokenizer: model.tokenizer })
      : resolveChatWrapper(model);
  }

  countTokens(text: string): number {
    return this.#model.tokenize(text).length;
  }

  async generate(
    { messages, maxTokens, field }: Pick<GenerateRequest, 'messages' | 'maxTokens' | 'field'>,
    call: CallContext<string>,
  ): Promise<Generated> {
    // Reading the object's opening is several times faster than writing it.
    let text = field ? `{${JSON.stringify(field)}:"` : '';
    const { sequence, unread } = await this.#read(messages, text, maxTokens, call);
    const grammar = field && (this.#grammar ??= await this.#llama.createGrammar({ grammar: FIELD_GRAMMAR }));
    const options = grammar
      ? { grammarEvaluationState: new LlamaGrammarEvaluationState({ model: this.#model, grammar }) }
      : { repeatPenalty: { punishTokens: () => written.slice(-64), penalty: 1.1 } };
    const written: Token[] = [];
    let shown = 0;
    for await (const token of sequence.evaluate(unread, options)) {
      call.signal.throwIfAborted();
      written.push(token);
      const piece = this.#model.detokenize(written.slice(shown), false, written.slice(0, shown));
      // A Chinese character may take several tokens.
      const isWhole = !piece.endsWith('\uFFFD');
      if (isWhole) [text, shown] = [text + piece, written.length];
      call.progress(isWhole ? piece : '');
      if (field && /[^\\]"\}$/.test(text)) break;
      if (written.length >= maxTokens) return { text, complete: false };
    }
    return { text, complete: true };
  }

  async weigh(
    messages: ChatMessage[],
    options: string[],
    call: CallContext<string>,
  ): Promise<number[] | null> {
    const { sequence, unread } = await this.#read(messages, '', 1, call);
    const sampling = { temperature: 1, topK: LIKELIEST, topP: 1, yieldEogToken: true };
    for await (const { probabilities } of sequence.evaluateWithMetadata(
      unread,
      { probabilities: true },
      sampling,
    )) {
      const likeliest = [...probabilities].slice(0, LIKELIEST);
      return optionOdds(
        likeliest.map(([token, probability]) => [this.#model.detokenize([token]), probability]),
        options,
      );
    }
    return null;
  }

  dispose(): Promise<void> {
    return this.#model.dispose();
  }

  /** The template's own markers become special tokens; the same characters in a message stay text. */
  #tokenize(messages: ChatMessage[], opening: string): Token[] {
    const chatHistory = [...messages, { role: 'assistant' as const, content: opening }].map(toHistory);
    return this.#chat.generateContextState({ chatHistory }).contextText.tokenize(this.#model.tokenizer);
  }

  /** Reads what is not cached of the prompt, except for the last batch. */
  async #read(
    messages: ChatMessage[],
    opening: string,
    maxTokens: number,
    call: CallContext<string>,
  ): Promise<{ sequence: LlamaContextSequence; unread: Token[] }> {
    const tokens = this.#tokenize(messages, opening);
    const sequence = await this.#sequenceFor(messages[0]?.content ?? '', tokens.length + maxTokens);
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
    const readUpTo = async (end: number): Promise<void> => {
      while (sequence.nextTokenIndex < end) {
        call.signal.throwIfAborted();
        const from = sequence.nextTokenIndex;
        await sequence.evaluateWithoutGeneratingNewTokens(
          tokens.slice(from, Math.min(from + BATCH_TOKENS, end)),
        );
        call.progress('');
      }
    };
    if (sequence.needsCheckpoints && sequence.nextTokenIndex === 0) {
      // A recurrent model cannot forget its last tokens, so it keeps a copy of its state after the examples.
      const other = this.#tokenize([...messages.slice(0, -1), { role: 'user', content: '?' }], opening);
      await readUpTo(tokens.findIndex((token, index) => token !== other[index]) - 1);
      await sequence.takeCheckpoint();
    }
    await readUpTo(tokens.length - BATCH_TOKENS);
    return { sequence, unread: tokens.slice(sequence.nextTokenIndex) };
  }

  async #sequenceFor(key: string, needed: number): Promise<LlamaContextSequence> {
    const limit = Math.min(CONTEXT_TOKENS, this.#model.trainContextSize);
    if (needed > limit)
      throw new JiyaoError('too-long', `The text needs ${needed} tokens, and the model holds ${limit}.`);
    let sequence = this.#sequences.get(key);
    this.#sequences.delete(key);
    if (sequence && sequence.contextSize <= needed) {
      await sequence.context.dispose();
      sequence = undefined;
    }
    if (!sequence) {
      for (const [oldest, { context }] of [...this.#sequences].slice(0, 1 - CACHED_PROMPTS)) {
        this.#sequences.delete(oldest);
        await context.dispose();
      }
      // A context's memory is taken whole, so each is only as large as its prompts need.
      const contextSize = Math.min(Math.ceil(needed / 256 + 1) * 256, limit + 256);
      const context = await this.#model.createContext({
        contextSize,
        batchSize: BATCH_TOKENS,
        threads: this.#threads,
      });
      sequence = context.getSequence();
    }
    this.#sequences.set(key, sequence);
    return sequence;
  }
}
