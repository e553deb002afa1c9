import DOMPurify from 'dompurify';
import type { ReactNode } from 'react';

const ALLOWED = {
  ALLOWED_TAGS: ['a', 'b', 'strong', 'i', 'em', 'br', 'p', 'code'],
  ALLOWED_ATTR: ['href', 'target'],
};

/** The only place where text becomes markup. Links and emphasis survive, and nothing that loads or runs. */
export function SafeHtml({ html }: { html: string }): ReactNode {
  return <span dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(html, ALLOWED) }} />;
}
