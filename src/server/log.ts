import { pino, type DestinationStream, type Logger } from 'pino';
import { ChannelError } from './connectors/channel-error.ts';

/** What the messages of other people's code are known to quote. */
const PRIVATE: readonly [RegExp, string][] = [
  [/\b(?!file:)([a-z]{2,12}:\/\/)(?:[^\s/]*@)?([^\s/?#]*)\S*/gi, '$1$2'],
  [/[\w.+-]{1,64}@[\w-]+(\.[\w-]+)*\.[a-z]{2,}\b(?!\/)/gi, '[e-mail address]'],
  [/(: |value )".*"/g, '$1[value]'],
];
const MAX_CAUSES = 3;

function masked(text: string): string {
  return PRIVATE.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), text);
}

/**
 * Only these fields are logged. An error's others hold what it was about: PostgreSQL's the failing
 * row, a mail server's the recipients.
 */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { type: typeof error };
  // Its message repeats the platform's, which may name a buyer. The channel's own log has it.
  if (error instanceof ChannelError)
    return { type: error.name, fault: error.fault, status: error.status };

  const frames = error.stack?.split('\n').filter((line) => line.startsWith('    at '));
  const hasCause = error.cause !== undefined && depth < MAX_CAUSES;
  return {
    type: error.constructor.name,
    code: (error as { code?: unknown }).code,
    message: masked(error.message.slice(0, 2000)),
    stack: frames?.join('\n'),
    cause: hasCause ? describeError(error.cause, depth + 1) : undefined,
  };
}

function ignore(): void {
  // A log that cannot be written, as on a full disk, must not end the server.
}

export function openLog(level = 'info', to: DestinationStream = process.stderr): Logger {
  if (to === process.stderr) process.stderr.off('error', ignore).on('error', ignore);
  return pino({ level, serializers: { err: describeError } }, to);
}
