import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { constants as zlib } from 'node:zlib';
import fastifyStatic from '@fastify/static';
import { Refusal } from '../../domain/refusal.ts';
import type { Http } from './routes.ts';

/** The same place whether this file runs from `src` or from `dist`. */
export const BUILT_WEB_DIR = fileURLToPath(new URL('../../../dist/web', import.meta.url));

/** A second app, built into a folder of this name and served under it. */
const TIME_LOGGER = 'time-logger';

/** Serves the built apps. Any address that is neither a file nor the API gets its app's one page. */
export async function serveWebApp(http: Http, root: string): Promise<void> {
  await http.register(fastifyStatic, { root, serve: false, cacheControl: false });

  http.get<{ Params: { '*': string } }>(
    '/*',
    {
      config: { access: 'public', rateLimit: false },
      schema: { hide: true },
      // A device fetches these once, so size counts for more than the speed that API answers need.
      compress: { zlibOptions: { level: zlib.Z_DEFAULT_COMPRESSION } },
    },
    (request, reply) => {
      const path = request.params['*'];
      if (/^api(-token)?(\/|$)/.test(path)) {
        reply.callNotFound();
        return reply;
      }
      const folder = path.split('/')[0] === TIME_LOGGER ? `${TIME_LOGGER}/` : '';
      const name = path.slice(folder.length);
      const isFile = /^(assets\/|icons\/)?[\w-][\w.-]*\.\w+$/.test(name);
      if (isFile && !existsSync(join(root, path)))
        throw new Refusal('not_found', 'There is no such file.');

      // A name under assets/ holds a hash of the content, so it never changes.
      const forEver = isFile && name.startsWith('assets/');
      reply.header('cache-control', forEver ? 'public, max-age=31536000, immutable' : 'no-cache');
      // Its address has no closing slash, and so lies just outside its service worker's folder.
      if (folder) reply.header('service-worker-allowed', `/${TIME_LOGGER}`);
      return reply.sendFile(isFile ? path : `${folder}index.html`);
    },
  );
}
