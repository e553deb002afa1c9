import type { SoldLabel } from './post-office.ts';

const LABEL_POINTS: [number, number] = [288, 432];
const LETTER_POINTS: [number, number] = [612, 792];
const MARGIN = 18;

type Line = [text: string, size: number];

async function samplePdf(size: [number, number], lines: Line[]): Promise<Buffer> {
  const { PDFDocument, StandardFonts } = await import('@cantoo/pdf-lib');
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.HelveticaBold);
  const page = document.addPage(size);

  let y = page.getHeight() - MARGIN;
  for (const [text, points] of [['SAMPLE - DO NOT MAIL', 22] satisfies Line, ...lines]) {
    y -= points * 1.5;
    // The standard fonts hold little more than Latin letters.
    page.drawText(text.replace(/[^ -~\xa1-\xff]/g, '?'), { x: MARGIN, y, size: points, font });
  }
  return Buffer.from(await document.save());
}

export function sampleLabel({ piece: { to }, price, trackingNumber }: SoldLabel): Promise<Buffer> {
  return samplePdf(LABEL_POINTS, [
    [price.service.replaceAll('_', ' ').toUpperCase(), 9],
    ['', 50],
    [to.name ?? '', 14],
    [to.street, 14],
    [`${to.city} ${to.state} ${to.postalCode}`, 14],
    [to.country, 14],
    ['', 70],
    [trackingNumber, 16],
    ['Made by a simulator. It is not postage.', 9],
  ]);
}

export function sampleCustomsForm({ piece, trackingNumber }: SoldLabel): Promise<Buffer> {
  return samplePdf(LETTER_POINTS, [
    [`Customs declaration for ${trackingNumber}`, 14],
    ...piece.declared.map((item): Line => [item, 10]),
  ]);
}
