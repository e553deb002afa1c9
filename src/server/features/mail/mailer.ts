import { createTransport } from 'nodemailer';
import type { MailSettings } from '../../../domain/wire/mail.ts';
import { fromJson } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import type { Outbound } from '../../outbound/outbound.ts';
import type { Vault } from '../../secrets.ts';
import type { Services } from '../../services.ts';

const TIMEOUTS = { connectionTimeout: 15_000, greetingTimeout: 15_000, socketTimeout: 30_000 };

/** Plain text only, so that whatever people typed stays text. */
export interface Mail {
  to: string[];
  subject: string;
  text: string;
}

export interface Mailer {
  /** Where links in its mail lead. */
  appUrl: string;
  send: (mail: Mail) => Promise<void>;
}

function mailer(
  transport: ReturnType<typeof createTransport>,
  from: string,
  appUrl: string,
): Mailer {
  return {
    appUrl: new URL(appUrl).origin,
    async send(mail) {
      await transport.sendMail({ from: { name: 'Packhouse', address: from }, ...mail });
    },
  };
}

function mailerFrom(
  outbound: Outbound,
  { host, port, security, username, password, from, appUrl }: MailSettings,
): Mailer {
  const transport = createTransport({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: username === '' ? undefined : { user: username, pass: password },
    ...TIMEOUTS,
    // An account's owner chooses this host, so it is kept off private addresses as a store's is.
    getSocket(_options, done) {
      outbound.connect(host, port, TIMEOUTS.connectionTimeout).then(
        (connection) => done(null, { connection }),
        (error: unknown) => done(error as Error),
      );
    },
  });
  return mailer(transport, from, appUrl);
}

/** Undefined if there are none, or if the key that sealed them is gone. */
export async function mailSettingsOf(
  db: Db,
  vault: Vault,
  accountId: number,
): Promise<MailSettings | undefined> {
  const account = await db
    .selectFrom('accounts')
    .select('sealed_mail')
    .where('id', '=', accountId)
    .executeTakeFirst();
  const json = account?.sealed_mail && vault.open(account.sealed_mail);
  return json ? fromJson<MailSettings>(json) : undefined;
}

export function operatorMailer({ operator: { mail }, addresses }: Services): Mailer | undefined {
  if (!mail || addresses.public === undefined) return undefined;
  return mailer(createTransport({ url: mail.url, ...TIMEOUTS }), mail.from, addresses.public);
}

/** The account's own mail server, else the operator's. Call it outside a transaction. */
export async function mailerFor(
  services: Services,
  accountId: number,
): Promise<Mailer | undefined> {
  const settings = await mailSettingsOf(services.database.db, services.vault, accountId);
  return settings ? mailerFrom(services.outbound, settings) : operatorMailer(services);
}
