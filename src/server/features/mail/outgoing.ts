import { messageOf } from '../../../domain/refusal.ts';
import { systemActor, write, type WriteContext } from '../../context.ts';
import { flag, fromJson } from '../../db/columns.ts';
import type { JobOf } from '../../jobs/queue.ts';
import type { JobRun } from '../../jobs/runner.ts';
import type { Services } from '../../services.ts';
import { storeNotice } from '../notifications/commands.ts';
import { mailerFor, operatorMailer, type Mail } from './mailer.ts';

/** Sends after the transaction commits. It waits encrypted, because it may hold a sign-in link. */
export async function queueMail(
  ctx: WriteContext,
  mail: Mail,
  { operatorOnly = false } = {},
): Promise<void> {
  const values = {
    account_id: ctx.accountId,
    sealed: ctx.vault.seal(JSON.stringify(mail)),
    operator_only: flag(operatorOnly),
  };
  const { id } = await ctx.db
    .insertInto('outgoing_mail')
    .values(values)
    .returning('id')
    .executeTakeFirstOrThrow();
  ctx.enqueue({ name: 'mail.send', mailId: id });
}

export async function sendQueuedMail(
  services: Services,
  { accountId, mailId }: JobOf<'mail.send'>,
  run: JobRun,
): Promise<void> {
  const { db } = services.database;
  const row = await db
    .selectFrom('outgoing_mail')
    .selectAll()
    .where('id', '=', mailId)
    .executeTakeFirst();
  const json = row && services.vault.open(row.sealed);
  const mailer =
    row?.operator_only === 1 ? operatorMailer(services) : await mailerFor(services, accountId);
  try {
    if (json) await mailer?.send(fromJson<Mail>(json));
  } catch (error) {
    if (!run.isLastTry) throw error;
    await write(services, systemActor(accountId), (ctx) =>
      storeNotice(ctx, {
        type: 'danger',
        title: 'An e-mail could not be sent',
        text: messageOf(error),
        audience: 'owner',
      }),
    );
  }
  await db.deleteFrom('outgoing_mail').where('id', '=', mailId).execute();
}
