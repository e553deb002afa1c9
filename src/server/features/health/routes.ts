import type { Registry } from 'prom-client';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import { bearerTokenOf } from '../../http/access.ts';
import { answers, GUESSABLE, ok, type Routes } from '../../http/routes.ts';
import { sameSecret } from '../../secrets.ts';
import { APP_VERSION } from '../../version.ts';
import { pingDatabase } from './queries.ts';

export const healthRoutes: Routes = (http, services) => {
  const response = answers({ version: z.string() });

  http.get(
    '/api/health',
    {
      config: { access: 'public' },
      schema: { summary: 'Readiness: 200 when the server and its database answer', response },
    },
    async () => {
      await pingDatabase(services.database.db);
      return ok({ version: APP_VERSION });
    },
  );

  http.get(
    '/api/health/live',
    {
      config: { access: 'public', rateLimit: false },
      schema: {
        summary: 'Liveness: 200 while the server runs, whatever its database does',
        response,
      },
    },
    () => ok({ version: APP_VERSION }),
  );

  let ofProcess: Registry | undefined;

  http.get(
    '/metrics',
    {
      // They span all accounts, so no user's sign-in will do.
      config: GUESSABLE,
      schema: {
        summary:
          "Prometheus metrics. Needs the operator's PACKHOUSE_METRICS_TOKEN as a bearer token",
      },
    },
    async (request, reply) => {
      const { metricsToken } = services.operator;
      if (metricsToken === undefined)
        throw new Refusal('not_found', 'Metrics are off. PACKHOUSE_METRICS_TOKEN turns them on.');
      if (!sameSecret(bearerTokenOf(request) ?? '', metricsToken))
        throw new Refusal('wrong_credentials', 'Send PACKHOUSE_METRICS_TOKEN as a bearer token.');

      const { gatherMetrics, processMetrics } = await import('./metrics.ts');
      const metrics = await gatherMetrics(services, (ofProcess ??= processMetrics()));
      return reply
        .type(metrics.contentType)
        .header('cache-control', 'no-store')
        .send(await metrics.metrics());
    },
  );
};
