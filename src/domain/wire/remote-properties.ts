import { z } from 'zod';
import { id, idText, requiredText } from './scalars.ts';

/** A listing's properties by name, in the shapes that its schema gives. */
export const attributes = z.record(z.string(), z.unknown());
export type Attributes = z.output<typeof attributes>;

const schemaNodes = z.record(z.string(), z.unknown()).describe('JSON Schemas, by name');

/** What one type of listing can have. Every connector says it in JSON Schema, as Amazon does. */
export const propertySchema = z.object({
  /** What the platform calls the type, if it says. */
  title: z.string().optional(),
  /** Changes whenever the rest does, if the platform can tell. */
  version: z.string().optional(),
  properties: schemaNodes,
  /** What `$ref` refers to. */
  definitions: schemaNodes,
  required: z.array(z.string()),
  groups: z.array(z.object({ title: z.string(), names: z.array(z.string()) })),
});
export type PropertySchema = z.output<typeof propertySchema>;

export const issue = z.object({
  severity: z.enum(['error', 'warning']),
  message: z.string(),
  /** The property at fault, or a dotted path into it. */
  field: z.string().optional(),
});
export type Issue = z.output<typeof issue>;

/** A listing as its channel showed it. */
export const liveProperties = z.object({
  /** The product type or category, which decides its schema. */
  productType: z.string(),
  attributes,
  issues: z.array(issue),
  /** The properties that set its variations apart, and so cannot be changed for all of them. */
  varying: z.array(z.string()),
});
export type LiveProperties = z.output<typeof liveProperties>;

/** `pairing` names the report, and `date` is when the channel last showed just this. */
export const propertyReport = liveProperties.extend({ pairing: id, date: z.string() });
export type PropertyReport = z.output<typeof propertyReport>;

export const listingReport = z.object({
  ...propertyReport.omit({ attributes: true }).partial().shape,
  properties: attributes.nullable(),
  /** The reports that are kept, newest first. */
  available: z.array(propertyReport.pick({ pairing: true, date: true })),
});
export type ListingReport = z.output<typeof listingReport>;

const updateStatus = z.enum([
  'draft',
  'sending',
  /** The channel has taken it, and does not show it yet. */
  'waiting',
  'applied',
  'refused',
  /** The channel took it, and never showed it. */
  'unconfirmed',
]);
export type UpdateStatus = z.output<typeof updateStatus>;

/** A listing has one update at a time, so `id` is the listing's. */
export const propertyUpdate = z.object({
  id,
  product_id: id.nullable(),
  title: z.string(),
  productType: z.string().nullable(),
  /** Only the edited properties. Null removes one. */
  attributes,
  status: updateStatus.nullable(),
  issues: z.array(issue),
  sentAt: z.string().nullable(),
});
export type PropertyUpdate = z.output<typeof propertyUpdate>;

export const propertyEdits = z.strictObject({
  productType: z.string().max(200),
  attributes: attributes.describe('A property that is left out stays as it is. Null removes one'),
  pairing: id.optional().describe('The report that was edited. Without it, the newest'),
});
export type PropertyEdits = z.output<typeof propertyEdits>;

export const editableListing = z.object({
  id,
  locator: z.string(),
  sku: z.string().nullable(),
  title: z.string(),
  has_remote_issues: z.boolean(),
  status: updateStatus.nullable(),
});
export type EditableListing = z.output<typeof editableListing>;

export const listingAddress = z.object({ channel: idText, locator: requiredText(1000) });
