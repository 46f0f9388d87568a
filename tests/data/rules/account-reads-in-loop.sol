pragma solidity 0.8.30;

contract Census {
    address[] known;

    function join() external {
        known.push(msg.sender);
    }

    function contracts() external view returns (uint n) {
        for (uint i; i < known.length; i++) if (known[i].code.length > 0) n++; //~ low
    }

    function matching(address[] calldata all, bytes32 hash) external view returns (uint n) {
        for (uint i; i < all.length; i++) if (all[i].codehash == hash) n++; //~ low
    }

    // There are only three passes.
    function wealth(address[3] calldata all) external view returns (uint n) {
        for (uint i; i < 3; i++) n += all[i].balance;
    }

    // The account is read once, outside the loop.
    function below(address who, uint[] calldata steps) external view returns (uint n) {
        uint funds = who.balance;
        for (uint i; i < steps.length; i++) if (steps[i] < funds) n++;
    }
}
