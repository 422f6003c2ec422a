// The service worker. It lists every file of its release, so any change to the site is an update.
import { serve } from "./$worker/serve.js";

serve($release);
