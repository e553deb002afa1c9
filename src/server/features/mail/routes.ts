import { z } from 'zod';
import { mailSettings } from '../../../domain/wire/mail.ts';
import { write } from '../../context.ts';
import { actorOf, sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { removeMailServer, sendTestMessage, setMailServer } from './commands.ts';
import { mailSettingsOf, operatorMailer } from './mailer.ts';

/** Whoever controls the mail server can read reset links, so a script's token may not change it. */
const config = { access: 'owner', notInDemo: true, cookieOnly: true } as const;

export const mailRoutes: Routes = (http, services) => {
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
        mail:
          (await mailSettingsOf(
            services.database.db,
            services.vault,
            actorOf(request).accountId,
          )) ?? null,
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
      await write(services, actorOf(request), (ctx) => setMailServer(ctx, request.body));
      return ok({});
    },
  );

  http.delete(
    '/api/account/mail',
    { config, schema: { summary: "Remove the account's mail server", response: answers({}) } },
    async (request) => {
      await write(services, actorOf(request), removeMailServer);
      return ok({});
    },
  );

  http.post(
    '/api/account/mail/test',
    { config, schema: { summary: 'Send yourself a test message', response: answers({}) } },
    async (request) => {
      const member = sessionOf(request);
      await sendTestMessage(services, member);
      return ok({}, `A test message has been sent to ${member.user.email}.`);
    },
  );
};
