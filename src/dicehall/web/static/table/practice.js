// Set the stage as it stood before the turn that is to be played again.
import { show } from "../stage/stage.js";

show(document.getElementById("stage").dataset.scene);
