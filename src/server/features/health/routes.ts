import { z } from 'zod';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { APP_VERSION } from '../../version.ts';

export const healthRoutes: Routes = (http, { database }) => {
  http.get(
    '/api/health',
    {
      config: { access: 'public' },
      schema: {
        summary: '200 when the server and its database are ready',
        response: answers({ version: z.string() }),
      },
    },
    async () => {
      await database.db.selectFrom('accounts').select('id').limit(1).execute();
      return ok({ version: APP_VERSION });
    },
  );
};
