export interface Member {
  name: string;
  word: string;
  traits: { label: string; pool: string }[];
  counters: { key: string; label: string; value: number }[];
}

export interface Party {
  members: Member[];
  /** The seats that have the table open. */
  connected: number[];
}
