// The package's guide. It hears of moves on the calling thread, and searches in a worker.

import init, { type Call, Follower, type Plan } from "#wasm";
import { type Arguments, read } from "./arguments";
import { ask } from "./calls";
import { errorOf } from "./errors";
import { load } from "./pool";
import type { Guide, Hint, HintOptions, MoveOptions, Moves } from "./types";

let instance: Promise<unknown> | undefined;

export async function startGuide({ call, options }: Arguments): Promise<Guide> {
  options.signal?.throwIfAborted();
  const { module } = await load();
  instance ??= init({ module_or_path: module });
  await instance;
  return new FollowingGuide(
    attempt(() => new Follower(call)),
    call,
    options,
  );
}

class FollowingGuide implements Guide {
  constructor(
    private readonly follower: Follower,
    private readonly call: Call,
    private readonly options: MoveOptions,
  ) {}

  get board(): string {
    return this.follower.question().board;
  }

  play(moves: Moves): void {
    const { notation, order } = this.options;
    const { call } = read([moves, { notation, order }], ["moves"], ["notation", "order"]);
    attempt(() => this.follower.play(call.moves ?? ""));
  }

  async hint(given: HintOptions = {}): Promise<Hint> {
    const own = read([given], [], ["time_limit", "node_limit", "memory", "signal", "progress"]);
    const { time_limit, node_limit, memory } = { ...this.call, ...own.call };
    const options = { ...this.options, ...own.options };
    options.signal?.throwIfAborted();
    let hint = this.follower.hint();
    if (hint?.optimal) return hint;
    // If the player moves before the first plan has come, that plan is of no use.
    do {
      const call = { ...this.follower.question(), time_limit, node_limit, memory };
      const plan = await ask<Plan>("hint", { call, options });
      if (plan.obstacle) throw new Error(`unsolvable: ${plan.obstacle}`);
      this.follower.learn(plan);
      hint = this.follower.hint();
    } while (!hint);
    return hint;
  }
}

function attempt<T>(action: () => T): T {
  try {
    return action();
  } catch (thrown) {
    throw errorOf(thrown);
  }
}
