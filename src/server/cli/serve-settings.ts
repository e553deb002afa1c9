import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { HttpsOptions } from '../https/https.ts';
import { isLocalName } from '../https/local-names.ts';
import type { OperatorSettings } from '../services.ts';
import type { ServerOptions } from '../start.ts';
import { metricsToken } from './environment.ts';
import { dataOption, serviceOptions } from './options.ts';

export interface ServeFlags {
  data: string;
  port: number;
  host?: string;
  publicUrl?: string;
  lan?: boolean;
  lanNames?: string[];
  tlsCert?: string;
  tlsKey?: string;
  demo?: boolean;
  openSignUp?: boolean;
  trustProxy?: boolean;
  allowPrivateStores?: boolean;
  keepBackups: number;
}

export function serveFlags(): Option[] {
  return [
    dataOption(),
    new Option('--port <number>', 'port to listen on')
      .env('PORT')
      .default(8080)
      .argParser(parsePort),
    new Option('--host <address>', 'address to listen on: 127.0.0.1, or with --lan 0.0.0.0')
      .env('PACKHOUSE_HOST')
      .argParser(parseHost),
    new Option('--public-url <url>', 'where channels can reach this server, for webhooks')
      .env('PACKHOUSE_PUBLIC_URL')
      .argParser(parseOrigin),
    new Option('--lan', 'serve tablets and phones on this network over HTTPS').env('PACKHOUSE_LAN'),
    new Option('--lan-names <list>', 'further names or addresses for --lan, with commas between')
      .env('PACKHOUSE_LAN_NAMES')
      .argParser(parseLocalNames),
    new Option('--tls-cert <file>', 'serve HTTPS with this certificate').env('PACKHOUSE_TLS_CERT'),
    new Option('--tls-key <file>', "that certificate's private key").env('PACKHOUSE_TLS_KEY'),
    new Option('--demo', 'open the demo shop to everyone who can reach the server'),
    new Option('--open-sign-up', 'let anyone who can reach the server create an account').env(
      'PACKHOUSE_OPEN_SIGN_UP',
    ),
    new Option('--trust-proxy', "take visitors' addresses from the proxy's X-Forwarded-For").env(
      'PACKHOUSE_TRUST_PROXY',
    ),
    new Option(
      '--allow-private-stores',
      "let channels and accounts' mail servers be at private addresses",
    ).env('PACKHOUSE_ALLOW_PRIVATE_STORES'),
    new Option('--keep-backups <count>', 'how many daily backups to keep; 0 makes none')
      .env('PACKHOUSE_KEEP_BACKUPS')
      .default(7)
      .argParser(parseCount),
  ];
}

/** Checks the settings that depend on each other, and those that only a variable can give. */
export function serverOptions(flags: ServeFlags): ServerOptions {
  const { port, publicUrl, demo, openSignUp, trustProxy, allowPrivateStores, keepBackups } = flags;
  const mail = operatorMail(publicUrl);
  return {
    ...serviceOptions(flags.data),
    host: flags.host ?? (flags.lan ? '0.0.0.0' : '127.0.0.1'),
    port,
    publicUrl,
    demo,
    https: httpsOptions(flags),
    operator: {
      openSignUp,
      trustProxy,
      allowPrivateStores,
      keepBackups,
      mail,
      metricsToken: metricsToken(),
    },
  };
}

function httpsOptions({ lan, lanNames, tlsCert, tlsKey }: ServeFlags): HttpsOptions | undefined {
  if (lanNames && !lan) throw new Error('--lan-names needs --lan.');
  if (tlsCert === undefined && tlsKey === undefined)
    return lan ? { kind: 'lan', names: lanNames } : undefined;
  if (lan) throw new Error('--lan makes its own certificate. Give either it or --tls-cert.');
  if (!tlsCert || !tlsKey) throw new Error('Give both --tls-cert and --tls-key.');
  return { kind: 'files', certFile: resolve(tlsCert), keyFile: resolve(tlsKey) };
}

function operatorMail(publicUrl: string | undefined): OperatorSettings['mail'] {
  const { PACKHOUSE_SMTP_URL: url, PACKHOUSE_MAIL_FROM: from } = process.env;
  if (url === undefined) return undefined;
  if (!/^smtps?:\/\/[^#]+$/.test(url) || !URL.canParse(url))
    throw new Error('PACKHOUSE_SMTP_URL must look like smtps://user:password@host, or smtp://….');
  if (from === undefined || publicUrl === undefined)
    throw new Error('PACKHOUSE_SMTP_URL also needs PACKHOUSE_MAIL_FROM and --public-url.');
  if (!/\S@\S/.test(from)) throw new Error('PACKHOUSE_MAIL_FROM must be an e-mail address.');
  return { url, from };
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function parseHost(text: string): string {
  if (isIP(text) !== 0 || /^(?![\d.]+$)[\w.-]+$/.test(text)) return text;
  throw new InvalidArgumentError('Give an address such as 0.0.0.0, without http:// or a port.');
}

function parseCount(text: string): number {
  if (/^\d{1,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, such as 7.');
}

function parseOrigin(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) {
    const { origin, href } = new URL(text);
    if (href === `${origin}/`) return origin;
  }
  throw new InvalidArgumentError(
    'Give an address such as https://stock.example.com, with no path.',
  );
}

function parseLocalNames(text: string): string[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (names.every(isLocalName)) return names;
  throw new InvalidArgumentError(
    'Give private addresses, or names that end in .local, .lan, .internal or .home.arpa.',
  );
}
