import type { Settings } from "../jobs";
import { call, make, type Handle } from "./library";

const SETTERS: Record<keyof Settings, `oneof_${string}`> = {
  scope: "oneof_options_set_scope",
  penName: "oneof_options_set_pen_name",
  suite: "oneof_options_set_suite",
  compact: "oneof_options_set_compact",
  compactOnly: "oneof_options_set_compact_only",
  history: "oneof_options_set_history",
  roster: "oneof_options_set_roster",
  oldTags: "oneof_options_set_old_tags",
  subset: "oneof_options_set_subset",
};

export function optionsOf(settings: Settings): Handle {
  const options = make("oneof_options_new");
  for (const name of Object.keys(SETTERS) as (keyof Settings)[]) {
    const value = settings[name];
    if (value !== undefined) call(SETTERS[name], options, value);
  }
  return options;
}
