pragma solidity 0.8.30;

interface Hook {
    function notify() external;
}

contract ForPeople {
    mapping(address => bool) served;
    uint sold;

    // What calls back is a contract, and so is refused.
    function claim(Hook hook) external {
        require(msg.sender == tx.origin && !served[msg.sender]);
        hook.notify();
        served[msg.sender] = true;
        sold += 1;
    }
}

contract ForAll {
    mapping(address => bool) served;
    uint sold;

    function claim(Hook hook) external {
        require(!served[msg.sender]);
        hook.notify(); //~ high
        served[msg.sender] = true;
        sold += 1;
    }
}
