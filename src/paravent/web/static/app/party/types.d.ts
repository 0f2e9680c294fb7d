export interface Member {
  name: string;
  word: string;
  traits: { name: string; label: string; pool: string }[];
  counters: { key: string; label: string; value: number }[];
  /** The counters of its game, in their order, whether it has them or not. */
  usual: { key: string; label: string }[];
}

export interface Party {
  members: Member[];
  /** The seats that have the table open. */
  connected: number[];
}
