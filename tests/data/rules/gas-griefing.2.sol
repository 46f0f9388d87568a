// The mark records whether the call went through.
pragma solidity 0.8.30;

contract Commands {
    mapping(bytes => bool) done;
    address worker;
    function relay(bytes calldata job) external {
        require(!done[job]);
        done[job] = true;
        (bool ok,) = worker.call(job);
        done[job] = ok;
    }
}
