import { SAMPLE_RATE } from '../../shared/audio.ts';
import type { Channel, Segment } from '../../shared/meeting.ts';
import type { Library } from '../memory/library.ts';
import type { Voice } from '../memory/voices.ts';
import * as voices from '../speech/voice-clusters.ts';

/** One voice on one channel; without a speaker model, the whole channel. */
interface Person {
  channel: Channel | null;
  cluster: voices.Cluster | null;
  segmentIds: number[];
  /** The name given here. If the library has another, the user chose it, and it stays. */
  label: string | null;
}

const WORDS = {
  en: { me: 'Me', others: 'Others', speaker: 'Speaker' },
  zh: { me: '我', others: '对方', speaker: '说话人' },
};

/** Tells the people of one meeting apart and names them in the library. */
export class SpeakerLabels {
  readonly #library: Library;
  readonly #meetingId: string;
  readonly #myName: string;
  readonly #known: Voice[];
  #people: Person[];

  /** `known` are voices from other meetings. */
  constructor(library: Library, meetingId: string, myName: string, known: Voice[]) {
    this.#library = library;
    this.#meetingId = meetingId;
    this.#myName = myName;
    this.#known = known;
    this.#people = this.#fromLibrary(library.segments.list(meetingId));
  }

  identify(channel: Channel | null, embedding: Float32Array | null, samples: number): Person {
    const here = this.#people.filter((person) => person.channel === channel);
    const cluster =
      embedding && voices.assign(clustersOf(here), voices.clusterOf(embedding, samples / SAMPLE_RATE));
    const person = here.find((candidate) => candidate.cluster === cluster);
    if (person) return person;
    this.#people.push({ channel, cluster, segmentIds: [], label: null });
    return this.#people.at(-1)!;
  }

  /** Brings the names up to date with these speakers' new lines, and gives each one's name. */
  name(speaking: Person[]): (string | null)[] {
    const people = this.#people.filter((person) => person.segmentIds.length > 0 || speaking.includes(person));
    const chosen = people.filter((person) => this.#nameOf(person) !== person.label);
    const labels = this.#labels(people, new Set(chosen.map((person) => this.#nameOf(person))));
    const changes = people.filter(
      (person) => !chosen.includes(person) && labels.get(person) !== person.label,
    );
    // In two steps, because taking a label that is still in use would merge two people.
    for (const [index, person] of changes.entries()) this.#relabel(person, `\u0001${index}`);
    for (const person of changes) this.#relabel(person, labels.get(person)!);
    return speaking.map((person) => this.#nameOf(person));
  }

  attribute(person: Person, { id, speaker }: Segment): void {
    person.segmentIds.push(id);
    if (!person.cluster || speaker === null) return;
    this.#library.voices.save(this.#meetingId, {
      name: speaker,
      channel: person.channel,
      embedding: person.cluster.sum,
    });
  }

  /** With the whole meeting heard, joins people who were split by an early, poor sample of their voice. */
  tidy(): void {
    for (const channel of new Set(this.#people.map((person) => person.channel))) {
      const here = (): Person[] =>
        this.#people.filter((p) => p.channel === channel && p.segmentIds.length > 0);
      for (let found; (found = voices.findDuplicate(clustersOf(here())));) {
        const [duplicate, original] = [found.duplicate, found.original].map((c) =>
          here().find((p) => p.cluster === c)!,
        );
        this.#people = this.#people.filter((person) => person !== duplicate);
        this.#merge(duplicate!, original!);
      }
    }
    this.name([]);
  }

  #merge(duplicate: Person, original: Person): void {
    const [from, to] = [this.#nameOf(duplicate)!, this.#nameOf(original)!];
    const [isFromChosen, isToChosen] = [from !== duplicate.label, to !== original.label];
    if (isFromChosen && isToChosen) return;
    if (isFromChosen) this.#library.speakers.rename(this.#meetingId, to, from);
    else this.#library.speakers.rename(this.#meetingId, from, to);
    voices.absorb(original.cluster!, duplicate.cluster!);
    original.segmentIds.push(...duplicate.segmentIds);
  }

  #labels(people: Person[], taken: Set<string | null>): Map<Person, string | null> {
    const words = WORDS[this.#library.meetings.get(this.#meetingId).language === 'zh' ? 'zh' : 'en'];
    // Only in a call does the microphone have an owner; otherwise it stands in a room.
    const isCall = people.some(({ channel }) => channel === 'system');
    const me = isCall ? people.find(({ channel }) => channel === 'mic') : undefined;
    let number = 0;
    const labelOf = (person: Person): string | null => {
      if (person === me) return this.#myName || words.me;
      if (!person.cluster) return person.channel === 'system' ? words.others : null;
      const known = voices.nearest(person.cluster.sum, this.#known, (voice) => voice.embedding);
      if (known && known.score >= voices.SAME_PERSON_ELSEWHERE) return known.candidate.name;
      while (taken.has(`${words.speaker} ${++number}`));
      return `${words.speaker} ${number}`;
    };
    return new Map(people.map((person) => [person, labelOf(person)]));
  }

  #nameOf({ segmentIds: [id], label }: Person): string | null {
    return id === undefined ? label : this.#library.segments.get(this.#meetingId, id).speaker;
  }

  #relabel(person: Person, label: string | null): void {
    const isShared = this.#people.some((other) => other !== person && this.#nameOf(other) === person.label);
    if (person.segmentIds.length > 0) {
      // A rename carries the owners of items along, but would also take anyone who has the same name.
      if (person.label && label && !isShared)
        this.#library.speakers.rename(this.#meetingId, person.label, label);
      else this.#library.segments.setSpeaker(this.#meetingId, person.segmentIds, label);
    }
    person.label = label;
  }

  /** The people of an interrupted transcript. */
  #fromLibrary(segments: Segment[]): Person[] {
    const stored = this.#library.voices.of(this.#meetingId);
    return [...Map.groupBy(segments, ({ channel, speaker }) => `${channel} ${speaker}`).values()].map(
      (lines) => {
        const { channel, speaker } = lines[0]!;
        const sum = stored.find(({ name }) => name === speaker)?.embedding;
        const seconds = lines.reduce((total, { startMs, endMs }) => total + (endMs! - startMs!) / 1000, 0);
        const isAutomatic = Object.values(WORDS).some((words) => speaker?.startsWith(`${words.speaker} `));
        const segmentIds = lines.map(({ id }) => id);
        return {
          channel,
          cluster: sum ? { sum, seconds } : null,
          segmentIds,
          label: isAutomatic ? speaker : null,
        };
      },
    );
  }
}

const clustersOf = (people: Person[]): voices.Cluster[] => people.flatMap(({ cluster }) => cluster ?? []);
