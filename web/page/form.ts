// A view whose address holds its form, and which answers that form when a link opens it.

import { address, type Fields } from "./address";
import type { Stopped } from "./engine";
import { publish, type View } from "./history";
import type { Player } from "./player";
import { Saved } from "./saved";

/** What set a search going. */
export type Origin = "button" | "link" | "example";

export abstract class FormView implements View {
  private hasOpened = false;
  /** The address of the search that was last cancelled, which only the button starts again. */
  private readonly cancelled: Saved<string>;
  protected abstract readonly card: { player: Player; say(verdict: string, reason: string): void };

  /** `name` is that of the view, and of the button that answers its form. */
  constructor(
    private readonly name: string,
    private readonly example: Fields,
  ) {
    this.cancelled = new Saved("sessionStorage", `cancelled ${name}`);
  }

  /** What the form holds, as the address has it. */
  protected abstract read(): Fields;

  protected abstract write(fields: Fields): void;

  protected abstract answer(origin: Origin): Promise<void>;

  open(asked: Fields | undefined): void {
    const fields = asked ?? (this.hasOpened ? undefined : this.example);
    const isShown = this.hasOpened && (!fields || this.addressOf(fields) === this.address);
    this.hasOpened = true;
    if (isShown || !fields) {
      publish(this.address);
      return;
    }
    this.write(fields);
    if (this.address === this.cancelled.get()) this.sayCancelled();
    else void this.answer(asked ? "link" : "example");
  }

  close(): void {
    this.card.player.pause();
  }

  protected get address(): string {
    return this.addressOf(this.read());
  }

  /** The result of a search for the present form, unless it is stopped. */
  protected async resultOf<T>(search: Promise<T | Stopped>): Promise<T | undefined> {
    const { address } = this;
    this.cancelled.set(undefined);
    const result = await search;
    if (result === "replaced") return undefined;
    if (result !== "cancelled") return result;
    this.cancelled.set(address);
    this.sayCancelled();
    return undefined;
  }

  private addressOf(fields: Fields): string {
    return address(this.name.toLowerCase(), fields);
  }

  private sayCancelled(): void {
    this.card.say("Cancelled", `Press ${this.name} to search again.`);
  }
}
