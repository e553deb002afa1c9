import type { Clock } from '../domain/time.ts';
import { randomToken } from '../server/secrets.ts';

/** The access tokens that a simulated platform has handed out. */
export class TokenIssuer {
  readonly #endsAtMs = new Map<string, number>();
  readonly #clock: Clock;
  readonly #lifeSeconds: number;

  constructor(clock: Clock, lifeSeconds: number) {
    this.#clock = clock;
    this.#lifeSeconds = lifeSeconds;
  }

  issue(): { access_token: string; expires_in: number } {
    const access_token = randomToken();
    this.#endsAtMs.set(access_token, this.#clock().getTime() + this.#lifeSeconds * 1000);
    return { access_token, expires_in: this.#lifeSeconds };
  }

  accepts(token: unknown): boolean {
    return (this.#endsAtMs.get(String(token)) ?? 0) > this.#clock().getTime();
  }

  expireAll(): void {
    this.#endsAtMs.clear();
  }
}
