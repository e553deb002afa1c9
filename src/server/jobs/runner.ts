import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { ChannelError } from '../connectors/channel-error.ts';
import { isDatabaseUnavailable } from '../db/unavailable.ts';
import type { Services } from '../services.ts';
import { withAnySignal } from '../signals.ts';
import { laneOf, type ClaimedJob, type Job } from './queue.ts';

const CONCURRENT_JOBS = 24;
/** How soon a delayed job, or one queued by another process, is noticed. */
const POLL_INTERVAL_MS = 500;

export interface JobRun {
  /** Aborts when the server stops, or loses its database and with it the job. */
  signal: AbortSignal;
  isLastTry: boolean;
}

export type JobHandler = (services: Services, job: Job, run: JobRun) => Promise<void>;

/** Claims and runs jobs until stopped. */
export class JobRunner {
  readonly #services: Services;
  readonly #handle: JobHandler;
  readonly #stopping = new AbortController();
  /** The last job in each lane, which the next one waits for. */
  readonly #lanes = new Map<string, Promise<void>>();
  #loop: Promise<void> = Promise.resolve();
  #woken = false;
  #interruptSleep: () => void = () => undefined;

  constructor(services: Services, handle: JobHandler) {
    this.#services = services;
    this.#handle = handle;
    // Each running job listens for the stop.
    setMaxListeners(2 * CONCURRENT_JOBS, this.#stopping.signal);
  }

  async start(): Promise<void> {
    await this.#services.jobs.recover();
    this.#services.events.onJobsQueued(this.#wake);
    this.#loop = this.#claimUntilStopped();
  }

  /** Interrupts the running jobs, and hands them back. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#wake();
    await this.#loop;
    await Promise.all(this.#lanes.values());
  }

  readonly #wake = (): void => {
    this.#woken = true;
    this.#interruptSleep();
  };

  async #claimUntilStopped(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      this.#woken = false;
      try {
        const room = CONCURRENT_JOBS - this.#lanes.size;
        const claimed = room > 0 ? await this.#services.jobs.claim(room) : [];
        for (const job of claimed) this.#joinLane(job);
      } catch (error) {
        if (!isDatabaseUnavailable(error))
          this.#services.log.error({ err: error }, 'could not claim jobs');
      }
      await this.#sleep();
    }
  }

  #sleep(): Promise<void> {
    // SQLite never waits for I/O, so without a turn of the event loop this would starve requests.
    if (this.#woken) return setImmediate();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, POLL_INTERVAL_MS);
      this.#interruptSleep = () => {
        clearTimeout(timer);
        resolve(setImmediate());
      };
    });
  }

  #joinLane(claimed: ClaimedJob): void {
    const lane = laneOf(claimed.job);
    const finished = (this.#lanes.get(lane) ?? Promise.resolve())
      .then(() => this.#run(claimed))
      .catch((error: unknown) => {
        if (claimed.lost.aborted) return;
        this.#services.log.error({ err: error, lane }, 'could not record the end of a job');
      })
      .finally(() => {
        if (this.#lanes.get(lane) === finished) this.#lanes.delete(lane);
      });
    this.#lanes.set(lane, finished);
  }

  async #run({ job, isLastTry, lost, complete, fail, handBack }: ClaimedJob): Promise<void> {
    const { peers, log } = this.#services;
    const stopping = this.#stopping.signal;
    const work = (signal: AbortSignal): Promise<void> =>
      this.#handle(this.#services, job, { signal, isLastTry });
    try {
      await withAnySignal([stopping, lost], (stop) => peers.exclusively(laneOf(job), work, stop));
    } catch (error) {
      if (lost.aborted) return;
      if (stopping.aborted) return handBack();
      // A platform or a database that is down is no fault of this server's.
      const isOutage = error instanceof ChannelError || isDatabaseUnavailable(error);
      log[isOutage ? 'warn' : 'error']({ err: error, job }, 'job failed');
      return fail();
    }
    await complete();
  }
}
