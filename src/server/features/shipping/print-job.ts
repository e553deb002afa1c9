import { setImmediate } from 'node:timers/promises';
import { degrees, PageSizes, PDFDocument } from '@cantoo/pdf-lib';
import type { PrintOptions } from '../../../domain/wire/shipping.ts';

const [SHEET_WIDTH, SHEET_HEIGHT] = PageSizes.Letter;

/** Lays a label on its side in the upper half of a sheet, where half-sheet label stock has it. */
async function addOnSheets(job: PDFDocument, source: PDFDocument): Promise<void> {
  for (const label of await job.embedPages(source.getPages())) {
    const isUpright = label.height > label.width;
    const [long, short] = isUpright ? [label.height, label.width] : [label.width, label.height];
    const scale = Math.min(1, SHEET_WIDTH / long, SHEET_HEIGHT / 2 / short);
    job.addPage(PageSizes.Letter).drawPage(label, {
      x: (SHEET_WIDTH + (isUpright ? long : -long) * scale) / 2,
      y: (SHEET_HEIGHT * 1.5 - short * scale) / 2,
      xScale: scale,
      yScale: scale,
      rotate: degrees(isUpright ? 90 : 0),
    });
  }
}

/** Joins files into one PDF. Customs forms keep the paper that their provider gave them. */
export async function printJob(files: Buffer[], { paper, part }: PrintOptions): Promise<Buffer> {
  const job = await PDFDocument.create();
  job.setTitle(part === 'labels' ? 'Shipping labels' : 'Customs forms');
  for (const file of files) {
    const source = await PDFDocument.load(file);
    if (paper === 'letter' && part === 'labels') await addOnSheets(job, source);
    else for (const page of await job.copyPages(source, source.getPageIndices())) job.addPage(page);
    await setImmediate();
  }
  return Buffer.from(await job.save());
}
