import { Command, InvalidArgumentError, Option } from 'commander';
import type { OperatorSettings } from '../services.ts';
import type { RunningServer } from '../start.ts';
import { dataOption, fromEnvironment, serviceOptions } from './options.ts';

interface ServeOptions extends Omit<OperatorSettings, 'mail'> {
  data: string;
  port: number;
  host: string;
  publicUrl?: string;
  demo?: boolean;
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('run the server')
    .addOption(dataOption())
    .addOption(
      new Option('--port <number>', 'port to listen on')
        .env('PORT')
        .default(8080)
        .argParser(parsePort),
    )
    .addOption(
      new Option('--host <address>', 'address to listen on')
        .env('PACKHOUSE_HOST')
        .default('127.0.0.1'),
    )
    .addOption(
      new Option('--public-url <url>', 'where channels can reach this server, for webhooks')
        .env('PACKHOUSE_PUBLIC_URL')
        .argParser(parseOrigin),
    )
    .option('--demo', 'open the demo shop to everyone who can reach the server')
    .addOption(
      new Option('--open-sign-up', 'let anyone who can reach the server create an account').env(
        'PACKHOUSE_OPEN_SIGN_UP',
      ),
    )
    .addOption(
      new Option('--trust-proxy', "take visitors' addresses from the proxy's X-Forwarded-For").env(
        'PACKHOUSE_TRUST_PROXY',
      ),
    )
    .addOption(
      new Option(
        '--allow-private-stores',
        "let channels and accounts' mail servers be at private addresses",
      ).env('PACKHOUSE_ALLOW_PRIVATE_STORES'),
    )
    .addOption(
      new Option('--keep-backups <count>', 'how many daily backups to keep; 0 makes none')
        .env('PACKHOUSE_KEEP_BACKUPS')
        .default(7)
        .argParser(parseCount),
    )
    .action(serve);
}

function operatorMail(publicUrl: string | undefined): OperatorSettings['mail'] {
  const [url, from] = [
    fromEnvironment('PACKHOUSE_SMTP_URL'),
    fromEnvironment('PACKHOUSE_MAIL_FROM'),
  ];
  if (url === undefined) return undefined;
  if (!/^smtps?:\/\//.test(url))
    throw new Error('PACKHOUSE_SMTP_URL must begin with smtp:// or smtps://.');
  if (from === undefined || publicUrl === undefined)
    throw new Error('PACKHOUSE_SMTP_URL also needs PACKHOUSE_MAIL_FROM and --public-url.');
  return { url, from };
}

async function serve({
  data,
  openSignUp,
  trustProxy,
  allowPrivateStores,
  keepBackups,
  ...options
}: ServeOptions): Promise<void> {
  const operator = {
    openSignUp,
    trustProxy,
    allowPrivateStores,
    keepBackups,
    mail: operatorMail(options.publicUrl),
  };
  const { startServer } = await import('../start.ts');
  const server = await startServer({ ...serviceOptions(data), ...options, operator }).catch(
    (error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
      throw new Error(`Port ${options.port} is already in use. Choose another with --port.`);
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => void server.stop());
  announce(server);
}

function announce({ url, setupCode }: RunningServer): void {
  const firstRun = `\nOpen it to create your account. From another machine you will need the set-up code ${setupCode ?? ''}`;
  console.log(`Packhouse is running at ${url}${setupCode === null ? '' : firstRun}`);
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function parseCount(text: string): number {
  if (/^\d{1,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, such as 7.');
}

function parseOrigin(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new InvalidArgumentError('Give an address such as https://stock.example.com.');
}
