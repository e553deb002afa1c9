import { z } from 'zod';
import { email, requiredText, text } from './scalars.ts';

export const mailSettings = z.strictObject({
  host: requiredText(255).regex(/^[\w.:-]*$/, 'Give a host name such as smtp.example.com.'),
  port: z.int().min(1).max(65535),
  security: z.enum(['tls', 'starttls', 'none']),
  username: text(255).default(''),
  /** Never sent back. Left out, the stored one stays. */
  password: z.string().max(1000).optional(),
  from: email,
  /** Where links in mail lead. A request's own Host header is not trusted for that. */
  appUrl: z
    .url({ protocol: /^https?$/, error: 'Give an address such as https://stock.example.com.' })
    .max(300)
    .regex(/^https?:\/\/[^/?#]+\/?$/, 'Leave out everything after the host name and port.'),
});
export type MailSettings = z.output<typeof mailSettings>;
