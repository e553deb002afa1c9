import type { SchemaNode } from '../../domain/properties/fields.ts';
import { storableText } from '../../domain/text.ts';
import type {
  Attributes,
  Issue,
  LiveProperties,
  PropertySchema,
} from '../../domain/wire/remote-properties.ts';

export interface ListingAddress {
  locator: string;
  sku: string | null;
  reference: Record<string, string>;
}

export interface PropertyChange {
  listing: ListingAddress;
  /** Read a moment ago, for the platforms that replace more than was edited. */
  live: LiveProperties;
  /** Valid by the schema, and each different from `live`. Null removes a property. */
  edits: Attributes;
}

export interface Submission {
  /** With an error among them, it was refused. */
  issues: Issue[];
  /** Given by a platform that decides later. */
  ticket?: string;
}

/** Without `issues` where the platform reports none, so that they are worked out from the schema. */
export type Reading = Omit<LiveProperties, 'issues'> & { issues?: Issue[] };

/** A listing's properties, without its quantity and price: only pushes change those. */
export interface PropertyClient {
  read: (listing: ListingAddress) => Promise<Reading>;
  /** May return `known`, if the platform says that nothing has changed. */
  schemaOf: (productType: string, known: PropertySchema | undefined) => Promise<PropertySchema>;
  /** What the platform would say to a change, without making it. */
  preview?: (change: PropertyChange) => Promise<Issue[]>;
  /** Must change nothing but the edits, and be safe to repeat. It never runs beside a push. */
  send: (change: PropertyChange) => Promise<Submission>;
  /** The decision on a ticket, or undefined while there is none. */
  outcomeOf?: (ticket: string) => Promise<Issue[] | undefined>;
}

export function issueOf(severity: Issue['severity'], message: string, field?: string): Issue {
  return { severity, message: storableText(message, 1000), field };
}

/** Text that must be one of these, or with `isOpen` may be. */
export function textAmong(values: string[], isOpen: boolean): SchemaNode {
  if (values.length === 0) return { type: 'string' };
  return isOpen
    ? { type: 'string', anyOf: [{ type: 'string' }, { enum: values }] }
    : { type: 'string', enum: values };
}

/** A property without a value is left out, however the platform writes "nothing". */
export function withoutBlanks(attributes: Attributes): Attributes {
  const isBlank = (value: unknown): boolean =>
    (value ?? '') === '' || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(attributes).filter(([, value]) => !isBlank(value)));
}
