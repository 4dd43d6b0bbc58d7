/** One person's voice: the sum of their embeddings, each weighted by its length in seconds. */
export interface Cluster {
  sum: Float32Array;
  seconds: number;
}

/** Cosine similarities for CAM++ embeddings. */
const SAME_UTTERANCE = 0.45;
const SAME_CLUSTER = 0.6;
const SAME_BRIEF_CLUSTER = 0.25;
export const SAME_PERSON_ELSEWHERE = 0.65;

/** A shorter utterance is too noisy a sample to found a cluster. */
const FOUNDING_SECONDS = 1.5;
const BRIEF_SECONDS = 3;

function dot(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, index) => sum + value * b[index]!, 0);
}

export const similarity = (a: Float32Array, b: Float32Array): number =>
  dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

export function nearest<Candidate>(
  embedding: Float32Array,
  candidates: Candidate[],
  embeddingOf: (candidate: Candidate) => Float32Array,
): { candidate: Candidate; score: number } | undefined {
  return candidates
    .map((candidate) => ({ candidate, score: similarity(embedding, embeddingOf(candidate)) }))
    .sort((a, b) => b.score - a.score)[0];
}

export function clusterOf(embedding: Float32Array, seconds: number): Cluster {
  const scale = seconds / Math.sqrt(dot(embedding, embedding));
  return { sum: embedding.map((value) => value * scale), seconds };
}

export function absorb(cluster: Cluster, other: Cluster): void {
  cluster.sum = cluster.sum.map((value, index) => value + other.sum[index]!);
  cluster.seconds += other.seconds;
}

/** Adds an utterance to the cluster of its speaker, who may be new, and gives that cluster. */
export function assign(clusters: Cluster[], utterance: Cluster): Cluster {
  const best = nearest(utterance.sum, clusters, (cluster) => cluster.sum);
  if (best && best.score >= SAME_UTTERANCE) absorb(best.candidate, utterance);
  if (best && (best.score >= SAME_UTTERANCE || utterance.seconds < FOUNDING_SECONDS)) return best.candidate;
  clusters.push(utterance);
  return utterance;
}

/** With the whole meeting heard: the next cluster that is really part of a larger one, if any. */
export function findDuplicate(clusters: Cluster[]): { duplicate: Cluster; original: Cluster } | undefined {
  const bySize = clusters.toSorted((a, b) => a.seconds - b.seconds);
  for (const [index, duplicate] of bySize.entries()) {
    const best = nearest(duplicate.sum, bySize.slice(index + 1), (cluster) => cluster.sum);
    const needed = duplicate.seconds < BRIEF_SECONDS ? SAME_BRIEF_CLUSTER : SAME_CLUSTER;
    if (best && best.score >= needed) return { duplicate, original: best.candidate };
  }
  return undefined;
}
