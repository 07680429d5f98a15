import { ApiError } from '../../lib/api/error';
import { defineTexts } from '../../lib/i18n/texts';

const t = defineTexts({
  tooLarge: ['“{name}” is larger than 20 MB.', '“{name}”超过了 20 MB。'],
});

/** The server has the same limit, but a browser that is still sending may not hear its refusal. */
const FILE_BYTES_MAX = 20 * 1024 * 1024;

export const refusalOf = ({ name, size }: File) =>
  size > FILE_BYTES_MAX ? ApiError.of(t('tooLarge', { name })) : undefined;
