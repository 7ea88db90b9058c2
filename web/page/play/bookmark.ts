// Where the game in hand has got to.
//
// Several entries of the browser's history may show one game, each with the address that it had
// when it was left. So an entry carries its game's id, and opens at that game's latest address.

import { address, type Fields, parse } from "../address";
import { entryName, publish } from "../history";
import { newId, Saved } from "../saved";

export class Bookmark {
  /** The last game of any tab, for a visit that names none. */
  private readonly last = new Saved<string>("localStorage", "game");
  private readonly lastId = new Saved<string>("localStorage", "game id");
  private id = this.lastId.get() ?? newId();
  private address = this.last.get();
  private isOpen = false;

  /** The game that the present entry stands for, given the fields of its address. */
  find(asked: Fields | undefined): { id: string; fields: Fields | undefined } {
    const entry = entryName();
    if (entry) return { id: entry, fields: parse(latestOf(entry).get() ?? "").fields ?? asked };
    const isInHand = !asked || (this.isOpen && address("play", asked) === this.address);
    if (!isInHand) return { id: newId(), fields: asked };
    return { id: this.id, fields: parse(this.address ?? "").fields };
  }

  /** Takes up a game. Another tab may have played it further, and that is not overwritten. */
  open(id: string, address: string): void {
    this.id = id;
    this.isOpen = true;
    if (this.lastId.get() === id) this.note(address);
    else this.advance(address);
  }

  /** Saves the game after a move. */
  advance(address: string): void {
    this.lastId.set(this.id);
    this.last.set(address);
    this.note(address);
  }

  private note(address: string): void {
    this.address = address;
    latestOf(this.id).set(address);
    publish(address, this.id);
  }
}

function latestOf(id: string): Saved<string> {
  return new Saved("sessionStorage", `game ${id}`);
}
