interface Node {
  id: number;
  parent_id: number | null;
  name: string;
}

/** The tags below `parentId`, each followed by its own, with siblings in name order. */
export function tagsBelow<Tag extends Node>(
  tags: readonly Tag[],
  parentId: number | null,
  depth = 0,
): (Tag & { depth: number })[] {
  const children = tags
    .filter((tag) => tag.parent_id === parentId)
    .sort((a, b) => a.name.localeCompare(b.name));
  return children.flatMap((tag) => [{ ...tag, depth }, ...tagsBelow(tags, tag.id, depth + 1)]);
}
