import { Solo } from "../../components/Solo";
import { signInAddress } from "../../router/location";
import { me } from "../../store/session";

export function SignIn() {
  return (
    <Solo title={me.value ? "You've been signed out" : "Welcome to Beckon"}>
      <p class="muted">
        {me.value
          ? "Sign in to come back to this page. Anything you had typed is kept."
          : "See what your coding agents are waiting for, and answer them from wherever you are."}
      </p>
      <a class="button primary" href={signInAddress()}>
        Sign in
      </a>
    </Solo>
  );
}
