import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Refusal } from '../../domain/refusal.ts';
import type { Http } from './routes.ts';

/** The same place whether this file runs from `src` or from `dist`. */
export const BUILT_WEB_DIR = fileURLToPath(new URL('../../../dist/web', import.meta.url));

/** Serves the built app. Any address that is neither a file nor the API gets its one page. */
export async function serveWebApp(http: Http, root: string): Promise<void> {
  await http.register(fastifyStatic, { root, serve: false, cacheControl: false });

  http.get<{ Params: { '*': string } }>(
    '/*',
    { config: { access: 'public', rateLimit: false }, schema: { hide: true } },
    (request, reply) => {
      const path = request.params['*'];
      if (/^api(\/|$)/.test(path)) {
        reply.callNotFound();
        return reply;
      }
      const isFile = /^(assets\/|icons\/)?[\w-][\w.-]*\.\w+$/.test(path);
      if (isFile && !existsSync(join(root, path)))
        throw new Refusal('not_found', 'There is no such file.');

      // A name under assets/ holds a hash of the content, so it never changes.
      const forEver = isFile && path.startsWith('assets/');
      reply.header('cache-control', forEver ? 'public, max-age=31536000, immutable' : 'no-cache');
      return reply.sendFile(isFile ? path : 'index.html');
    },
  );
}
