import { invalidField, messageOf, Refusal } from '../../../domain/refusal.ts';
import type { MailSettings } from '../../../domain/wire/mail.ts';
import type { WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import type { Member } from '../accounts/queries.ts';
import { audit } from '../audit/record.ts';
import { mailerFor, mailSettingsOf } from './mailer.ts';

export async function setMailServer(ctx: WriteContext, settings: MailSettings): Promise<void> {
  const before = await mailSettingsOf(ctx.db, ctx.vault, ctx.accountId);
  // The stored password is not carried over to another server, which would be a way to read it.
  const kept = before?.host === settings.host ? before.password : undefined;
  if (settings.username && before?.password && (settings.password ?? kept) === undefined)
    throw invalidField('password', 'Enter the password again for another host.');
  const json = JSON.stringify({ ...settings, password: settings.password ?? kept });
  await store(ctx, ctx.vault.seal(json), `Set to ${settings.host}:${settings.port}`);
}

export function removeMailServer(ctx: WriteContext): Promise<void> {
  return store(ctx, null, 'Removed');
}

export async function sendTestMessage(
  services: Services,
  { actor, user, account }: Member,
): Promise<void> {
  const mailer = await mailerFor(services, actor.accountId);
  if (!mailer) throw new Refusal('mail_failed', 'Save a mail server first.');
  try {
    await mailer.send({
      to: [user.email],
      subject: 'Packhouse test message',
      text: `Mail works for ${account.name}.`,
    });
  } catch (error) {
    const reason = messageOf(error).includes('wrong version number')
      ? 'This port does not begin with TLS. Choose STARTTLS.'
      : messageOf(error);
    throw new Refusal('mail_failed', `The mail server did not take the message: ${reason}`);
  }
}

async function store(
  ctx: WriteContext,
  sealed_mail: string | null,
  summary: string,
): Promise<void> {
  await ctx.db
    .updateTable('accounts')
    .set({ sealed_mail })
    .where('id', '=', ctx.accountId)
    .execute();
  await audit(ctx, { area: 'settings', subject: 'Mail server', summary });
}
