import type { FastifyRequest } from 'fastify';
import { invalidField } from '../../../domain/refusal.ts';
import { excessIn } from '../../http/limits.ts';
import { readMultipart } from '../../http/multipart.ts';
import { MAX_LOGO_BYTES } from './logo.ts';

/** Each text field of a multipart body is a setting in JSON, and its one file is the logo. */
export async function readSettings(
  request: FastifyRequest,
): Promise<{ settings: Record<string, unknown>; logo?: Buffer }> {
  const { fields, file } = await readMultipart(request, MAX_LOGO_BYTES);
  const settings = [...fields].map(([name, json]): [string, unknown] => {
    const excess = excessIn(json);
    if (excess) throw excess;
    try {
      return [name, JSON.parse(json)];
    } catch {
      throw invalidField(name, 'This is not JSON.');
    }
  });
  return { settings: Object.fromEntries(settings), logo: file?.content };
}
