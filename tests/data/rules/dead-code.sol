pragma solidity 0.8.30;

contract Steps {
    uint public count;

    function halt() external {
        revert("halted");
        count = 0; //~ low
    }

    function bump() external {
        count + 1; //~ low
    }

    // The return is conditional.
    function bumpBelow(uint most) external {
        if (count >= most) return;
        count += 1;
    }

    // The expression changes state.
    function next() external {
        count++;
    }
}
