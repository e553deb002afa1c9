export const LABEL_STOCK = {
  letter: { name: 'US Letter, 30 labels of 2⅝ × 1 in', perPage: 30 },
  a4: { name: 'A4, 21 labels of 63.5 × 38.1 mm', perPage: 21 },
  roll: { name: 'Label printer, 2¼ × 1¼ in', perPage: 1 },
};
export type LabelStock = keyof typeof LABEL_STOCK;
