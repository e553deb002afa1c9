import { z } from 'zod';
import { idText } from '../../../domain/wire/scalars.ts';
import type { Access } from '../../http/access.ts';

export const ANY_SHIPPING: Access = { anyOf: ['ShippingView', 'ShippingCreate', 'ShippingConfig'] };

export const BUYS_LABELS = { access: 'ShippingCreate' } as const;
export const orderParams = z.object({ order: idText });
