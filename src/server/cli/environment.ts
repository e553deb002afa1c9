import type { Command } from 'commander';
import { levels } from 'pino';

const ON = ['1', 'true', 'yes', 'on'];
const OFF = ['0', 'false', 'no', 'off'];
const LOG_LEVELS = [...Object.keys(levels.values), 'silent'];
const MIN_KEY_LENGTH = 32;

/** An empty variable counts as unset, as compose files and unit files often leave them. */
export function forgetEmptyVariables(): void {
  for (const [name, value] of Object.entries(process.env))
    if (value === '') Reflect.deleteProperty(process.env, name);
}

/** Left to itself, Commander switches an option on whenever its variable is set, even to "false". */
export function readSwitches(command: Command): void {
  for (const option of command.options) {
    const [name, variable] = [option.attributeName(), option.envVar ?? ''];
    if (!option.isBoolean() || command.getOptionValueSource(name) !== 'env') continue;
    const value = process.env[variable]?.trim().toLowerCase() ?? '';
    if (!ON.includes(value) && !OFF.includes(value))
      throw new Error(`${variable} must be true or false, not "${value}".`);
    command.setOptionValueWithSource(name, ON.includes(value), 'env');
  }
}

export function logLevel(): string | undefined {
  const level = process.env.PACKHOUSE_LOG_LEVEL?.toLowerCase();
  if (level === undefined || LOG_LEVELS.includes(level)) return level;
  throw new Error(`PACKHOUSE_LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}.`);
}

export function secretKey(): string | undefined {
  // Trimmed as `secret.key` is, so that a copy of that file's text is the same key.
  const key = process.env.PACKHOUSE_SECRET_KEY?.trim();
  if (key === undefined || key.length >= MIN_KEY_LENGTH) return key;
  throw new Error(
    `PACKHOUSE_SECRET_KEY must have at least ${MIN_KEY_LENGTH} characters. Give the text of secret.key, or for a new database that of "openssl rand -hex 32".`,
  );
}

export function metricsToken(): string | undefined {
  const token = process.env.PACKHOUSE_METRICS_TOKEN?.trim();
  if (token === undefined || (token.length >= MIN_KEY_LENGTH && !/\s/.test(token))) return token;
  throw new Error(
    `PACKHOUSE_METRICS_TOKEN must have at least ${MIN_KEY_LENGTH} characters and no spaces, like the text of "openssl rand -hex 32".`,
  );
}
