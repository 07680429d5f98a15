/** By itself, so that only DingTalk's app loads the vendor's script. */
import 'dingtalk-jsapi/entry/union';
import { requestAuthCode$ } from 'dingtalk-jsapi/api/union/requestAuthCode';

export async function askForCode(corpId = '', clientId = '') {
  return (await requestAuthCode$({ corpId, clientId })).code;
}
