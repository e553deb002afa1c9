import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { messageOf, Refusal } from '../../../domain/refusal.ts';
import { mailSettings, type MailSettings } from '../../../domain/wire/mail.ts';
import { write } from '../../context.ts';
import { actorOf, sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { audit } from '../audit/record.ts';
import { mailerFor, mailSettingsOf, operatorMailer } from './mailer.ts';

/** Whoever controls the mail server can read reset links, so a script's token may not change it. */
const config = { access: 'owner', notInDemo: true, cookieOnly: true } as const;

export const mailRoutes: Routes = (http, services) => {
  const stored = (request: FastifyRequest): Promise<MailSettings | undefined> =>
    mailSettingsOf(services.database.db, services.vault, actorOf(request).accountId);

  function save(request: FastifyRequest, settings: MailSettings | null): Promise<void> {
    return write(services, actorOf(request), async (ctx) => {
      const sealed_mail = settings && ctx.vault.seal(JSON.stringify(settings));
      await ctx.db
        .updateTable('accounts')
        .set({ sealed_mail })
        .where('id', '=', ctx.accountId)
        .execute();
      await audit(ctx, {
        area: 'settings',
        subject: 'Mail server',
        summary: settings ? `Set to ${settings.host}:${settings.port}` : 'Removed',
      });
    });
  }

  http.get(
    '/api/account/mail',
    {
      config,
      schema: {
        summary: "The account's mail server, without its password",
        response: answers({
          mail: z.object(mailSettings.omit({ password: true }).shape).nullable(),
          operatorMail: z.boolean(),
        }),
      },
    },
    async (request) =>
      ok({
        mail: (await stored(request)) ?? null,
        operatorMail: operatorMailer(services) !== undefined,
      }),
  );

  http.put(
    '/api/account/mail',
    {
      config,
      schema: {
        summary: "Set the account's mail server",
        body: mailSettings,
        response: answers({}),
      },
    },
    async (request) => {
      const before = await stored(request);
      // The stored password is not carried over to another server, which would be a way to read it.
      const kept = before?.host === request.body.host ? before.password : undefined;
      await save(request, { ...request.body, password: request.body.password ?? kept });
      return ok({});
    },
  );

  http.delete(
    '/api/account/mail',
    { config, schema: { summary: "Remove the account's mail server", response: answers({}) } },
    async (request) => {
      await save(request, null);
      return ok({});
    },
  );

  http.post(
    '/api/account/mail/test',
    { config, schema: { summary: 'Send yourself a test message', response: answers({}) } },
    async (request) => {
      const { actor, user, account } = sessionOf(request);
      const mailer = await mailerFor(services, actor.accountId);
      if (!mailer) throw new Refusal('mail_failed', 'Save a mail server first.');
      try {
        await mailer.send({
          to: [user.email],
          subject: 'Packhouse test message',
          text: `Mail works for ${account.name}.`,
        });
      } catch (error) {
        throw new Refusal(
          'mail_failed',
          `The mail server did not take the message: ${messageOf(error)}`,
        );
      }
      return ok({}, `A test message has been sent to ${user.email}.`);
    },
  );
};
