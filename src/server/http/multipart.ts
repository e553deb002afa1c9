import type { FastifyRequest } from 'fastify';
import { invalidField } from '../../domain/refusal.ts';
import { MEGABYTE } from './limits.ts';

export interface MultipartBody {
  fields: Map<string, string>;
  file?: { name: string; content: Buffer };
}

/** Whatever the library's type says, a file need not have a name. */
function nameOf({ filename }: { filename?: string }): string {
  return filename ?? 'Unnamed file';
}

/** Reads a body's text fields and its one file. One that is too large, broken or cut off is refused. */
export async function readMultipart(
  request: FastifyRequest,
  maxFileBytes: number,
): Promise<MultipartBody> {
  const body: MultipartBody = { fields: new Map() };
  let field = 'body';
  try {
    for await (const part of request.parts({
      limits: { fileSize: maxFileBytes, files: 1, fields: 50 },
    })) {
      field = part.fieldname;
      if (part.type === 'file') body.file = { name: nameOf(part), content: await part.toBuffer() };
      else body.fields.set(field, String(part.value));
    }
    return body;
  } catch (error) {
    const tooLarge = (error as { code?: string }).code === 'FST_REQ_FILE_TOO_LARGE';
    throw invalidField(
      field,
      tooLarge
        ? `The file is larger than ${maxFileBytes / MEGABYTE} MB.`
        : 'Send one file, in a whole multipart body.',
    );
  }
}
