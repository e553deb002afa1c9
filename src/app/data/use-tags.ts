import { tagsBelow } from '../../domain/products/tag-tree.ts';
import type { Tag } from '../../domain/wire/account.ts';
import { useMirror } from './context.tsx';

export type PlacedTag = Tag & { depth: number };

const NONE: PlacedTag[] = [];

/** Every tag, each followed by those inside it. */
export function useTags(): PlacedTag[] {
  return useMirror(async (db) => tagsBelow(await db.tags.toArray(), null), []) ?? NONE;
}

/** For a plain list of options, which can show depth only by indenting. */
export function indentedName({ name, depth }: PlacedTag): string {
  return '\u2003'.repeat(depth) + name;
}
