/** The documents in one place, as a tool sees them, whichever provider they come from. */
export interface Shelf {
  list(): Promise<string[]>
  /** In bytes. */
  size(name: string): Promise<number>
  read(name: string): Promise<string>
}
