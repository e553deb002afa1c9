import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import type { ServerEvent } from '../../../domain/wire/events.ts';
import { can } from '../../context.ts';
import { identify, sessionOf } from '../../http/access.ts';
import type { Routes } from '../../http/routes.ts';
import { repeat } from '../../jobs/repeat.ts';
import { accountVersion, isMember } from '../accounts/queries.ts';

/** Browsers call the stream down after 12 seconds of silence. */
const PING_EVERY_MS = 5000;
/** How soon a commit is announced whose event did not arrive, as from the CLI on SQLite. */
const WATCH_EVERY_MS = 1000;

export const messengerRoutes: Routes = (http, services) => {
  http.get(
    '/api/sse-messenger',
    {
      config: { access: 'member', automatic: true },
      exposeHeadRoute: false,
      schema: { summary: 'Server-sent events that say what has changed' },
    },
    (request, reply) => {
      let session = sessionOf(request);
      const { accountId } = session.actor;
      const connectionId = randomUUID();
      const stream = reply.hijack().raw;
      let announced = 0;

      function send(event: ServerEvent): void {
        if (stream.writableEnded) return;
        if (event.type === 'order-new' && !can(session, 'OrderView')) return;
        if (event.type === 'version') {
          if (event.version <= announced) return;
          announced = event.version;
        }
        stream.write(`data: ${JSON.stringify(event)}\n\n`);
      }

      async function pingWhileSignedIn(): Promise<void> {
        const current = await identify(services, request);
        if (!current || !isMember(current) || current.actor.accountId !== accountId)
          return void stream.end();
        session = current;
        send({ type: 'ping', appVersion: services.appVersion, connectionId });
      }

      async function announceVersion(): Promise<void> {
        const version = await accountVersion(services.database.db, accountId);
        if (version !== undefined) send({ type: 'version', version });
      }

      // The browser reconnects and catches up by itself, so ending the stream is the whole answer to a fault.
      const end = (): unknown => stream.end();
      stream.writeHead(200, {
        'content-type': 'text/event-stream',
        'cache-control': 'no-store',
        'x-accel-buffering': 'no',
      });
      if (request.socket.destroyed) return;
      const interruption = addAbortListener(services.events.interrupted, end);
      const stops = [
        services.events.subscribe(accountId, send),
        repeat(PING_EVERY_MS, pingWhileSignedIn, end),
        repeat(WATCH_EVERY_MS, announceVersion, end),
      ];
      stream.on('close', () => {
        interruption[Symbol.dispose]();
        for (const stop of stops) stop();
      });
    },
  );
};
