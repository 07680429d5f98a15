/** Files are only ever added, so a count tells which of them a request had at some moment. */
import type { Attachment } from '../../lib/api/types';
import type { RequestRecord } from './load';

/** In the order of the audit trail. */
export function filesInOrder({ operations, attachments }: RequestRecord): Attachment[] {
  const byId = new Map(attachments.map((file) => [file.id, file]));
  return operations.flatMap(({ details }) => byId.get(details.id ?? '') ?? []);
}

export function latestFiles(record: RequestRecord, count: number): Attachment[] {
  return count > 0 ? filesInOrder(record).slice(-count) : [];
}
