import { pullRequest, pushAnswer, pushRequest } from '../../../domain/wire/sync.ts';
import { pairing, timeLogPull } from '../../../domain/wire/time-log.ts';
import { read } from '../../context.ts';
import { bearerTokenOf, sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { issuePushKey } from '../access-tokens/tokens.ts';
import { push } from '../sync/push.ts';
import { namedCaller } from '../sync/routes.ts';
import { pullTimeLogs, runTimeLogMutation } from './sync.ts';

/** What the time logger app calls. */
export const timeLoggerDeviceRoutes: Routes = (http, services) => {
  http.post(
    '/api-token/pairing',
    {
      config: { access: 'member', openTo: 'time-logger' },
      schema: {
        summary: "Whose a time logger's token is, and its push key. Any other token is refused",
        response: answers({ pairing }),
      },
    },
    async (request) => {
      const { user, account, actor } = sessionOf(request);
      return ok({
        pairing: {
          owner: { accountId: account.uuid, userId: user.uuid },
          name: actor.name,
          accountName: account.name,
          pushKey: await issuePushKey(services, bearerTokenOf(request) ?? ''),
        },
      });
    },
  );

  http.post(
    '/api-token/sync/push',
    {
      config: { access: 'member', openTo: 'push-key' },
      schema: {
        summary: 'Run queued time log commands in order, each at most once',
        body: pushRequest,
        response: answers(pushAnswer.shape),
      },
    },
    async (request) => {
      const actor = namedCaller(request, request.body);
      return ok({
        results: await push(services, actor, request.body.mutations, runTimeLogMutation),
      });
    },
  );

  http.post(
    '/api-token/sync/pull',
    {
      config: { access: 'member', openTo: 'time-logger', automatic: true },
      schema: {
        summary: 'Your time logs that changed after a cursor',
        body: pullRequest,
        response: answers(timeLogPull.shape),
      },
    },
    (request) =>
      read(services, namedCaller(request, request.body), async (ctx) =>
        ok(await pullTimeLogs(ctx, request.body)),
      ),
  );
};
