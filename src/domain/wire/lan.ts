import { z } from 'zod';

const lanDetails = z.object({
  /** What a device's settings call the authority. */
  name: z.string(),
  /** The SHA-256 of its certificate. */
  fingerprint: z.string(),
  /** The HTTPS form of the address that the caller used. */
  here: z.string(),
  addresses: z.array(z.string()),
  /** Where a device that does not trust the authority yet begins, and that as a picture. */
  page: z.string(),
  qrcode: z.string(),
});

export const lanState = z.object({ lan: lanDetails.nullable() });

export type LanDetails = z.infer<typeof lanDetails>;
export type LanState = z.infer<typeof lanState>;
