import { loadPath } from "../page/scene.js";
import { Search } from "./search.js";

/** @typedef {import("../page/scene.js").Position} Position */

/**
 * @typedef {object} Outcome One variant's answer, as the program wrote it.
 * @property {string} name
 * @property {{ colour: string, glyph: string }} look
 * @property {string} status
 * @property {"kept" | "broken" | "unasked"} verdict
 * @property {string} summary
 * @property {string} reason
 * @property {string} cause
 * @property {boolean} unseen It showed nothing of its search.
 * @property {import("../page/scene.js").Fault | null} fault
 * @property {{ name: string, title: string, text: string }[]} metrics
 */

/**
 * @typedef {object} Result All that a panel shows.
 * @property {Outcome} outcome
 * @property {Search} search
 * @property {Position[]} path
 * @property {Position[]} optimalPath To be drawn under `path`. It is empty if that is optimal itself.
 * @property {string} optimalName
 */

/**
 * @param {any} query As harness/views/replay/query_data.cpp writes it.
 * @param {number} size The map's nodes.
 * @returns {Promise<Result[]>}
 */
export async function loadResults(query, size) {
  const optimalPath = await loadPath(query.optimal_path);
  return Promise.all(
    query.outcomes.map(async (/** @type {any} */ outcome) => ({
      outcome,
      search: await Search.load(outcome.events, size),
      path: await loadPath(outcome.path),
      optimalPath: outcome.status === "optimal" ? [] : optimalPath,
      optimalName: query.optimal_name,
    })),
  );
}

/**
 * For a variant that has given no answer.
 * @param {Pick<Outcome, "name" | "look" | "status" | "reason">} facts
 * @param {number} size
 * @returns {Promise<Result>}
 */
export async function emptyResult(facts, size) {
  return {
    outcome: { ...facts, verdict: "unasked", summary: "", cause: "", unseen: true, fault: null, metrics: [] },
    search: await Search.load({}, size),
    path: [],
    optimalPath: [],
    optimalName: "",
  };
}
