import { z } from 'zod';

const cursorSchema = z.object({
  epoch: z.string(),
  /** A hash of the permissions and visible calculator fields that the mirror was filtered by. */
  access: z.string(),
  /** The account version at which the full download began. What had gone by then was never sent. */
  floor: z.int(),
  version: z.int(),
  /** Within a catch-up: the table and id of the last row sent at `version`. */
  within: z.tuple([z.int(), z.int()]).optional(),
  /** Within a catch-up that began with blocks: the version that they cover, and the next key until all are sent. */
  blocks: z.object({ upTo: z.int(), next: z.int().optional() }).optional(),
});
export type Cursor = z.output<typeof cursorSchema>;

export function isMidway(cursor: Cursor | null): boolean {
  return (cursor?.within ?? cursor?.blocks) !== undefined;
}

export function encodeCursor(cursor: Cursor): string {
  return Buffer.from(JSON.stringify(cursor)).toString('base64url');
}

/** Null for anything that this server did not write, which the caller answers with a reset. */
export function decodeCursor(text: string): Cursor | null {
  try {
    return cursorSchema.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
  } catch {
    return null;
  }
}
