// What the page needs of whoever answers it: the laptop's server, or the engine on the phone.

/** @import { Outbox } from "./outbox.js" */
/** @import { Stored } from "./stored.js" */
/** @import { Answers, Club } from "./views.js" */

/**
 * @typedef {object} RequestOptions
 * @property {object | null} [body] A file, or a value that is sent as JSON.
 * @property {Record<string, string>} [query]
 * @property {AbortSignal} [signal]
 * @property {boolean} [isQuick] Whether it has a time limit, in place of a `signal`.
 */
/**
 * Asks once.
 * @typedef {<Path extends keyof Answers>(
 *   path: Path, options?: RequestOptions
 * ) => Promise<Answers[Path]>} Request
 */
/**
 * Asks until there is an answer or a refusal, or until `signal` is aborted.
 * @typedef {<Path extends keyof Answers>(
 *   path: Path, body?: object | null, signal?: AbortSignal
 * ) => Promise<Answers[Path]>} Ask
 */
/**
 * What the line at the top of the page says.
 * @typedef {{ words: string, isTrouble?: boolean }} Status
 */
/**
 * @typedef {object} BackEnd
 * @property {Request} request
 * @property {Ask} ask
 * @property {<T>(name: string, initial: T) => Stored<T>} record Returns a value that must not be
 *   lost. It is changed only within `keep`.
 * @property {(edit: () => void) => Promise<void>} keep Makes a change to the records as they are
 *   now, whichever tab changed them last. It is refused whole if it cannot be stored.
 * @property {(outbox: Outbox) => Status} status
 * @property {string} waitingWords What stands in the place of an answer that has not come yet.
 * @property {boolean} isInTouch
 * @property {Partial<Club>} [club] What is known of the club without asking.
 * @property {() => void} onChange Called when the status has changed, or another tab the records.
 */

/** The back end answered, but not with what was asked for. The message is for the player. */
export class Refused extends Error {}

/**
 * Returns what a job's ticket stands for, once the job has ended.
 * @param {BackEnd} backEnd
 * @param {string} ticket
 * @param {AbortSignal} signal
 */
export async function redeem(backEnd, ticket, signal) {
  for (;;) {
    const result = await backEnd.ask(`tickets/${ticket}`, null, signal);
    if (result) return result;
  }
}
