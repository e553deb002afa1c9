import { setTimeout } from 'node:timers/promises';
import type { Services } from '../services.ts';
import type { Http } from './routes.ts';

const GLANCE_MS = 10;

/**
 * Makes closing the server wait for the requests under way, for a time. Fastify then cuts every
 * connection. Its own patience would also wait for the idle ones that browsers open in advance.
 */
export function drainOnClose(http: Http, { events, timing, log }: Services): void {
  let underWay = 0;
  http.server.on('request', (_request, response) => {
    underWay += 1;
    response.once('close', () => (underWay -= 1));
  });

  http.addHook('preClose', async () => {
    // A refused connection tells a load balancer that it may safely try another server.
    http.server.close();
    events.end();
    const giveUpAtMs = performance.now() + timing.drainMs;
    while (underWay > 0 && performance.now() < giveUpAtMs) await setTimeout(GLANCE_MS);
    if (underWay > 0) log.warn({ requests: underWay }, 'cut off unfinished requests');
  });
}
