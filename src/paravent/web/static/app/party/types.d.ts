export interface Member {
  name: string;
  word: string;
  /** Of its player. */
  seat: number | null;
  traits: { label: string; pool: string }[];
  counters: { key: string; label: string; value: number }[];
  state: string | null;
}

export interface Party {
  members: Member[];
  /** The seats that have the table open. */
  connected: number[];
}
