import { api } from '../../lib/api/client';
import { ApiError } from '../../lib/api/error';
import { t } from './texts';

/** A PUT adds or changes, so "Add" must first make sure that it would not change somebody's record. */
export async function refuseIfTaken(route: string, id: string) {
  try {
    await api.get(route);
  } catch (thrown) {
    if (ApiError.from(thrown).status === 404) return;
    throw thrown;
  }
  throw ApiError.of(t('idTaken', { id }), t('idTakenHint'));
}
